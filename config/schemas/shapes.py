"""JSON Schema for the project's types, gathered as one set of named components."""

import re
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

Schema = dict[str, Any]
_REFERENCE = "#/components/schemas/{model}"


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        always_sent = self.mode == "serialization" and field["type"] == "dataclass-field"
        return always_sent or super().field_is_required(field, total)

    def default_schema(self, schema: Any) -> Schema:
        if self.mode == "serialization":
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def normalize_name(self, name: str) -> str:
        return re.sub(r"View$", "", super().normalize_name(name))

    def dataclass_schema(self, schema: Any) -> Schema:
        generated = super().dataclass_schema(schema)
        generated.pop("title", None)
        return generated


class Shapes:
    def __init__(self, received: list[Any], sent: list[Any]) -> None:
        modes: tuple[tuple[JsonSchemaMode, list[Any]], ...] = (
            ("validation", received),
            ("serialization", sent),
        )
        inputs = [(kind, mode, TypeAdapter(kind)) for mode, kinds in modes for kind in dict.fromkeys(kinds)]
        roots, shared = TypeAdapter.json_schemas(inputs, ref_template=_REFERENCE, schema_generator=_Generator)
        self._references = {kind: schema for (kind, _), schema in roots.items()}
        self.components: dict[str, Schema] = shared["$defs"]

    def reference(self, kind: Any) -> Schema:
        return self._references[kind]

    def definition(self, kind: Any) -> Schema:
        return self.components[self.reference(kind)["$ref"].rpartition("/")[2]]
