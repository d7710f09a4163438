"""For dataclasses that are both stored and sent: only the fields that they list go out."""

from typing import Any, ClassVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema


class Allowlisted:
    """A field is stored, but is in no reply, frame or schema until its class names it in `SENT`.

    Pydantic writes all that is sent, and learns here what to leave out as it builds its serializers.
    So sending copies nothing. Stored documents are written by `Format`, with every field.
    """

    __slots__ = ()
    SENT: ClassVar[list[str]] = []

    @classmethod
    def sent_fields(cls) -> list[str]:
        """Those that this class and its bases list."""
        return [name for kind in reversed(cls.__mro__) for name in vars(kind).get("SENT", ())]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        definition: Any = handler.resolve_ref_schema(schema)
        for field in definition["schema"]["fields"]:
            if field["name"] not in cls.sent_fields():
                field["serialization_exclude"] = True
        return schema
