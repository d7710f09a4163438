"""For dataclasses that are both stored and sent: only the fields that they list are sent."""

from typing import Any, ClassVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema


class Allowlisted:
    """A field is stored, but is in no reply, frame or schema until its class names it in `SENT`.

    Pydantic serializes everything that is sent, and this class tells it which fields to exclude, so no
    filtered copy is needed. Storage goes through `Format`, which writes every field.
    """

    __slots__ = ()
    SENT: ClassVar[list[str]] = []

    @classmethod
    def sent_fields(cls) -> list[str]:
        """The fields that this class and its bases list in `SENT`."""
        return [name for kind in reversed(cls.__mro__) for name in vars(kind).get("SENT", ())]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        definition: Any = handler.resolve_ref_schema(schema)
        for field in definition["schema"]["fields"]:
            if field["name"] not in cls.sent_fields():
                field["serialization_exclude"] = True
        return schema
