"""Our schemas as JSON Schemas, with the short forms that a person may type."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from dstdict.storage.schema import Schema, as_text, one_or_many

_NOTHING = {"type": "null"}
# An editor takes `yes` and `007` for a boolean and a number. We read them as typed.
_SCALAR = {"type": ["string", "number", "boolean"]}


class _WithShortForms(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> dict[str, Any]:
        full = super().function_before_schema(schema)
        if schema["function"]["function"] is one_or_many:
            return {"anyOf": [full, full["items"]]}
        return dict(_SCALAR) if schema["function"]["function"] is as_text else full

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema(model: type[Schema]) -> dict[str, Any]:
    schema = model.model_json_schema(schema_generator=_WithShortForms)
    parts = schema["$defs"]
    if slot := parts.get("Slot"):
        mapping = slot["properties"]["values"]
        listed = {"type": "array", "items": {"anyOf": [_SCALAR, mapping]}}
        slot["properties"]["values"] = {"anyOf": [mapping, listed, _NOTHING]}
        del slot["required"]
        parts["Slot"] = {"anyOf": [slot, listed, _NOTHING]}
        parts["Value"] = {"anyOf": [parts["Value"], {"type": "array", "items": _SCALAR}, _NOTHING]}
    if corpus := parts.get("CorpusSettings"):
        parts["CorpusSettings"] = {"anyOf": [corpus, corpus["properties"]["path"]]}
    return {"$schema": _WithShortForms.schema_dialect, **schema}
