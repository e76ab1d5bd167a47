"""The server's OpenAPI description. Its schemas come from the classes that the routes use."""

from importlib.metadata import version
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from dstdict.matching.matcher import Match, SlotName
from dstdict.resolving.resolution import Resolution
from dstdict.serving.requests import Question, Sentence

Json = dict[str, Any]

_TEXT: Json = {"type": "string"}
_FAULTS = {
    "400": "The request is malformed, or names a slot or an option that the dictionary lacks.",
    "401": "The server has a token, and the request does not.",
    "413": "The request is too large.",
}


def description(has_token: bool) -> Json:
    resolution = TypeAdapter(Resolution).json_schema(ref_template="#/components/schemas/{model}")
    tagged = _object(text=_TEXT, matches=_list_of(Match))
    tagged["properties"]["slot_names"] = _list_of(SlotName)
    entity = _object(
        dim=_TEXT,
        body=_TEXT,
        start={"type": "integer"},
        end={"type": "integer"},
        latent={"const": False},
        value=_object(type={"const": "value"}, value=_TEXT),
    )
    form = Sentence.model_json_schema()
    form["properties"]["dims"] = _TEXT | {"description": "A JSON list of the slots to look for."}
    health = _answer("The server is up.", _object(status={"enum": ["ok", "stale"]}))
    return {
        "openapi": "3.1.0",
        "info": {"title": "dstdict", "version": version("dstdict")},
        "security": [{"token": []}] if has_token else [],
        "components": {
            "schemas": resolution.pop("$defs"),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "paths": {
            "/tag": _post("Find the values in a text.", Sentence.model_json_schema(), tagged),
            "/resolve": _post("Choose a slot's value.", Question.model_json_schema(), resolution),
            "/parse": _post(
                "Find the values that are not negated, in Duckling's protocol.",
                form,
                {"type": "array", "items": entity},
                "application/x-www-form-urlencoded",
            ),
            "/health": {
                "get": {
                    "summary": "Say whether the file's latest version is the one being served.",
                    "security": [],
                    "responses": {"200": health},
                }
            },
        },
    }


def _post(summary: str, asked: Json, answered: Json, media: str = "application/json") -> Json:
    faults = {code: _answer(cause, _object(error=_TEXT)) for code, cause in _FAULTS.items()}
    body = {"required": True, "content": {media: {"schema": asked}}}
    answers = {"200": _answer("The result.", answered)} | faults
    return {"post": {"summary": summary, "requestBody": body, "responses": answers}}


def _answer(meaning: str, schema: Json) -> Json:
    return {"description": meaning, "content": {"application/json": {"schema": schema}}}


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list_of(record: type) -> Json:
    """pydantic would describe a named tuple as an array, and the routes send it as an object."""
    fields = {
        name: TypeAdapter(kind).json_schema() for name, kind in get_type_hints(record).items()
    }
    return {"type": "array", "items": _object(**fields)}
