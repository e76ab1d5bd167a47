"""Which files hold schemas, and where in them the schemas start.

Every test starts at a file's root, so a schema that is quoted deep in a bot's export is not found.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dstdict.platforms.projects.file import File, Node

_TELLING_WORDS = ("enum", "const", "properties", "$ref", "openapi", "swagger")
# A request, an MCP `tools/list` result or a list of tools has its tools under these keys.
_WRAPPERS = (
    *("tools", "functions", "function", "result", "functionDeclarations", "function_declarations"),
    *("response_format", "json_schema", "text", "format"),
)
_ARGUMENTS = ("parameters", "input_schema", "inputSchema", "schema")
_NAMED_SCHEMAS = ("properties", "$defs", "definitions")
# `dstdict init` writes these beside an ontology. They describe our files, and no user's slots.
_FOR_EDITORS = re.compile(r"(.*/)?schemas/(ontology|recipe|attribute-recipe)\.schema\.json")
_BRANCHES = ("anyOf", "oneOf", "allOf")


class Tool(NamedTuple):
    name: str
    schema: Node
    is_strict: bool


def may_hold_schemas(file: File) -> bool:
    """Tell without parsing the file."""
    if _FOR_EDITORS.fullmatch(str(file.name)):
        return False
    return file.syntax in ("json", "yaml") and any(word in file.text for word in _TELLING_WORDS)


def holds_schemas(root: Node) -> bool:
    return bool(openapi_version(root)) or any(tools_in(root)) or _is_schema(root.data)


def openapi_version(root: Node) -> str:
    """Return "" for any other document."""
    if not any(key in root for key in ("info", "paths", "components", "webhooks")):
        return ""
    version = root["openapi"].data or root["swagger"].data
    return str(version) if isinstance(version, str | int | float) else ""


def tools_in(node: Node, depth: int = 6) -> Iterator[Tool]:
    if isinstance(node.data, list):
        parts = list(node)
    elif isinstance(node.data, dict):
        schemas = [node[key] for key in _ARGUMENTS if _is_schema(node[key].data)]
        if schemas and isinstance(name := node["name"].data, str):
            yield Tool(name, schemas[0], node["strict"].data in (True, "true"))
            return
        parts = [node[key] for key in _WRAPPERS if key in node]
    else:
        return
    for part in parts if depth else ():
        yield from tools_in(part, depth - 1)


def _is_schema(data: Any) -> bool:
    """False for an ontology, even one whose slots are called `type`, `enum` and `properties`."""
    if not isinstance(data, dict) or "slots" in data:
        return False
    inner = [s for key in _NAMED_SCHEMAS for s in _of_type(data, key, dict).values()]
    inner += [branch for key in _BRANCHES for branch in _of_type(data, key, list)]
    if any(map(_has_keywords, inner)):
        return True
    # No slot of an ontology has a single text where its values should be.
    is_labelled = any(_of_type(data, key, str) for key in ("type", "$schema", "$ref", "title"))
    return is_labelled and any(key in data for key in ("enum", "items", "$ref", *_NAMED_SCHEMAS))


def _has_keywords(data: Any) -> bool:
    return isinstance(data, dict) and (
        "const" in data
        or any(_of_type(data, key, str) for key in ("type", "$ref"))
        or any(_of_type(data, key, list) for key in ("enum", "type", *_BRANCHES))
        or any(_of_type(data, key, dict) for key in ("properties", "items"))
    )


def _of_type(data: dict[str, Any], key: str, kind: type[Any]) -> Any:
    return found if isinstance(found := data.get(key), kind) else kind()
