"""Finding every property and parameter that has a fixed set of values.

The walk follows only the keywords that hold schemas. So an `enum` within `examples` or `default` is
never read, and a property may itself be called `enum`.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dstdict.errors import InputError
from dstdict.platforms.json_schema.documents import (
    holds_schemas,
    may_hold_schemas,
    openapi_version,
    tools_in,
)
from dstdict.platforms.json_schema.hints import without_hint
from dstdict.platforms.json_schema.members import CONTENTS, UNIONS, Member, Members, subschemas
from dstdict.platforms.json_schema.references import References
from dstdict.platforms.projects.file import File, Node
from dstdict.platforms.projects.project import Project
from dstdict.storage.files import tidy

# `not` and `if` are missing, since their enums are no values to choose from.
_APPLIED = (
    *(*UNIONS, *CONTENTS, "allOf", "contains", "then", "else"),
    *("dependentSchemas", "dependencies", "unevaluatedProperties", "unevaluatedItems"),
)
_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_NO_DESCRIPTION = "An enumeration."  # Pydantic 1 gives this to an enum that has no docstring.


@dataclass(frozen=True)
class Property:
    path: tuple[str, ...]  # from its tool, operation or named schema to its own name
    members: list[Member]
    description: str
    hint_place: Node  # the `description` that takes its hint, which may not exist yet


@dataclass(frozen=True)
class _Scope:
    path: tuple[str, ...] = ()
    tool: tuple[str, ...] = ()
    # OpenAPI 3.0 ignores a description beside a `$ref`, and OpenAI's strict mode refuses one.
    ref_stands_alone: bool = False

    def within(self, *steps: str) -> "_Scope":
        return replace(self, path=(*self.path, *filter(None, map(tidy, steps))))

    def defining(self, name: str) -> "_Scope":
        return replace(self, path=self.tool).within(name)


class Survey:
    """A project's properties, in the order of its files, and what was `skipped`."""

    def __init__(self, project: Project) -> None:
        self.properties: list[Property] = []
        self._references = References(project)
        # The ids of the parts that were walked, and of those that give a property its values.
        self._seen, self._used = set[int](), set[int]()
        self.skipped = self._references.skipped
        self._unnamed: list[tuple[Node, _Scope]] = []  # Definitions and bodies are no properties.
        self._referred: deque[tuple[Node, _Scope]] = deque()
        try:
            for root in self._roots(project):
                self._document(root)
            while self._referred:  # Most of these were met where they are defined.
                self._definition(*self._referred.popleft())
            self._add_unused_enums()
        except RecursionError as error:
            problem = "has schemas that are nested, or refer to one another, too deeply"
            raise InputError(problem, "Check that it is the right file.", project.path) from error

    def _roots(self, project: Project) -> Iterator[Node]:
        for file in filter(may_hold_schemas, project.files):
            if project.container == "file" or self._is_readable_schema(file):
                yield file.root

    def _is_readable_schema(self, file: File) -> bool:
        try:
            return holds_schemas(file.root)
        except InputError as error:
            self.skipped[f"{file.name} ({error.problem})"] = None
            return False

    def _document(self, root: Node) -> None:
        if version := openapi_version(root):
            self._openapi(root, _Scope(ref_stands_alone=version.startswith(("2", "3.0"))))
        elif tools := list(tools_in(root)):
            self._references.tool_schemas.update(id(tool.schema.data) for tool in tools)
            for name, schema, is_strict in tools:
                self._definition(schema, _Scope((name,), (name,), is_strict))
        else:
            self._definition(root, _Scope().within(_text(root, "title")))

    def _openapi(self, root: Node, scope: _Scope) -> None:
        components = root["components"]
        for route, item in _named(root["paths"], root["webhooks"], components["pathItems"]):
            if not route.startswith("x-"):
                self._path_item(item, route, scope)
        for name, parameter in _named(components["parameters"], root["parameters"]):
            self._parameter(parameter, scope.within(name))
        for name, header in _named(components["headers"]):
            self._parameter(header, scope.within("headers"), name)
        bodies = components["requestBodies"], components["responses"], root["responses"]
        for name, body in _named(*bodies):
            self._body(body, scope.within(name))
        self._callbacks(components, scope)
        for name, schema in _named(components["schemas"], root["definitions"]):
            self._definition(schema, scope.within(name))

    def _path_item(self, item: Node, route: str, scope: _Scope) -> None:
        for part in self._unseen(item):
            for parameter in _parameters(part):
                self._parameter(parameter, scope.within(route))
            for method in filter(part.__contains__, _METHODS):
                operation = part[method]
                own = scope.within(_text(operation, "operationId") or f"{method.upper()} {route}")
                for parameter in _parameters(operation):
                    self._parameter(parameter, own)
                self._body(operation["requestBody"], own.within("body"))
                for status, response in _named(operation["responses"]):
                    if not status.startswith("x-"):
                        self._body(response, own.within(status))
                self._callbacks(operation, scope)

    def _callbacks(self, owner: Node, scope: _Scope) -> None:
        for name, callback in _named(owner["callbacks"]):
            for _, item in _named(*self._unseen(callback)):
                self._path_item(item, name, scope)

    def _parameter(self, parameter: Node, scope: _Scope, header: str = "") -> None:
        for part in self._unseen(parameter):
            if name := header or _text(part, "name"):
                # A shared parameter belongs to no operation, whichever one refers to it first.
                is_shared = part.location[:2] == ("components", "parameters")
                owner = scope.defining(str(part.location[-1])) if is_shared else scope
                # Swagger 2 has no `schema`, and gives its keywords to the parameter itself.
                schema = next(_schemas_of(part), part)
                self._property(schema, owner.within(name), parameter=part)

    def _body(self, body: Node, scope: _Scope) -> None:
        for part in self._unseen(body):
            is_shared = len(part.location) == 3 and part.location[0] == "components"
            owner = scope.defining(str(part.location[-1])) if is_shared else scope
            for schema in _schemas_of(part):
                self._definition(schema, owner)
            for name, header in _named(part["headers"]):
                self._parameter(header, owner, name)

    def _unseen(self, node: Node | None) -> Iterator[Node]:
        """Yield an OpenAPI object and those that it refers to, but each only once."""
        while node and self._is_new(node):
            yield node
            node = self._references.target(node)

    def _is_new(self, node: Node) -> bool:
        is_new = isinstance(node.data, dict) and id(node.data) not in self._seen
        self._seen.add(id(node.data))
        return is_new

    def _definition(self, schema: Node, scope: _Scope) -> None:
        if id(schema.data) not in self._seen:
            self._unnamed.append((schema, scope))
            self._schema(schema, scope)

    def _schema(self, schema: Node, scope: _Scope) -> None:
        if not self._is_new(schema):
            return
        if target := self._references.target(schema):
            name = str(target.location[-1]) if target.location else target.file.name.stem
            self._referred.append((target, scope.defining(name)))
        for name, inner in _named(schema["properties"]):
            self._property(inner, scope.within(name))
        for keys in subschemas(schema, "propertyNames"):
            self._unnamed.append((keys, scope.within("key")))
            self._schema(keys, scope)
        for inner in subschemas(schema, *_APPLIED):
            self._schema(inner, scope)
        for name, inner in _named(schema["$defs"], schema["definitions"]):
            self._definition(inner, scope.defining(name))

    def _property(self, schema: Node, scope: _Scope, parameter: Node | None = None) -> None:
        members = Members(schema, self._references)
        self._used.update(id(source.data) for source in members.sources)
        self._add(members, scope, parameter)
        self._schema(schema, scope)

    def _add(self, members: Members, scope: _Scope, parameter: Node | None = None) -> None:
        if not members.found:
            return
        holders = [*filter(None, [parameter]), *members.about_all()]
        # `allOf: [{$ref: ...}, {description: ...}]` is how OpenAPI 3.0 describes a reference.
        described = (part for holder in holders for part in (holder, *subschemas(holder, "allOf")))
        texts = (without_hint(_text(part, "description")).strip() for part in described)
        description = next((text for text in texts if text not in ("", _NO_DESCRIPTION)), "")
        may_hold = (h for h in holders if not (scope.ref_stands_alone and "$ref" in h))
        place = next(may_hold, holders[0])["description"]
        path = scope.path or (place.file.name.name.partition(".")[0],)
        self.properties.append(Property(path, members.found, description, place))

    def _add_unused_enums(self) -> None:
        """An enum that no property has is named after its definition."""
        for schema, scope in self._unnamed:
            members, depth = Members(schema, self._references), len(schema.location)
            if any(
                id(m.schema.data) not in self._used
                and (m.schema.file, m.schema.location[:depth]) == (schema.file, schema.location)
                for m in members.found
            ):
                self._add(members, scope)


def _named(*mappings: Node) -> Iterator[tuple[str, Node]]:
    for mapping in filter(_is_filled, mappings):
        parts = ((key.data, part) for key, part in mapping.items())
        yield from ((name, part) for name, part in parts if isinstance(part.data, dict))


def _parameters(owner: Node) -> Iterable[Node]:
    return owner["parameters"] if _is_filled(owner["parameters"]) else ()


def _is_filled(node: Node) -> bool:
    """Generators write `null` or `[]` where they have no properties."""
    return bool(node.data) and not node.is_null


def _schemas_of(holder: Node) -> Iterator[Node]:
    """Yield the schemas of a parameter or a body."""
    for part in (holder, *(media for _, media in _named(holder["content"]))):
        yield from subschemas(part, "schema")


def _text(node: Node, key: str) -> str:
    is_text = key in node and isinstance(node[key].data, str) and not node[key].is_null
    return node[key].data if is_text else ""
