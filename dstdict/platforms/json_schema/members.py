"""The values that one schema allows, through `$ref`, arrays, unions and `allOf`."""

from collections.abc import Iterator
from typing import NamedTuple

from dstdict.platforms.json_schema.references import References
from dstdict.platforms.projects.file import Node

UNIONS = ("anyOf", "oneOf")
# What these allow is what the array or the map holds.
CONTENTS = ("items", "prefixItems", "additionalItems", "additionalProperties", "patternProperties")
_NAMES_OF_MEMBERS = ("x-enum-varnames", "x-enumNames", "enumNames")  # as code generators write


class Member(NamedTuple):
    value: Node
    title: Node | None
    schema: Node  # which lists it

    @property
    def is_const(self) -> bool:
        return "enum" not in self.schema


def subschemas(schema: Node, *keywords: str) -> Iterator[Node]:
    for keyword in filter(schema.__contains__, keywords):
        part = schema[keyword]
        if keyword in ("patternProperties", "dependentSchemas", "dependencies"):
            parts = [inner for _, inner in part.items()]
        else:
            parts = list(part) if isinstance(part.data, list) else [part]
        yield from (inner for inner in parts if isinstance(inner.data, dict))


class Members:
    """What one property allows. `sources` are the schemas that say so, outermost first."""

    def __init__(self, schema: Node, references: References) -> None:
        self._references, self._known = references, dict[int, list[Member]]()
        self.sources: list[Node] = []
        self.found = self._of(schema)

    def about_all(self) -> list[Node]:
        """List the sources that allow every value, and so speak of the property as a whole."""
        return [s for s in self.sources if len(self._known[id(s.data)]) >= len(self.found)]

    def _of(self, schema: Node, is_branch: bool = False) -> list[Member]:
        if (key := id(schema.data)) in self._known or not isinstance(schema.data, dict):
            return self._known.get(key, [])
        self._known[key], place = [], len(self.sources)  # A circular `$ref` adds nothing.
        target = self._references.target(schema)
        demands = [
            list(_listed(schema, is_branch)),
            self._of(target, is_branch and "const" in target) if target else [],
            *(self._of(part) for part in subschemas(schema, "allOf")),
            *(self._any_of(schema, keyword) for keyword in UNIONS),
            self._any_of(schema, *CONTENTS) or self._any_of(schema, "contains"),
        ]
        if any(demands):
            self.sources.insert(place, schema)
            self._known[key] = _in_all([members for members in demands if members])
        return self._known[key]

    def _any_of(self, schema: Node, *keywords: str) -> list[Member]:
        """Two branches may share a value, but a value that one `enum` repeats stays repeated."""
        members: list[Member] = []
        known: set[str] = set()
        for part in subschemas(schema, *keywords):
            new = [m for m in self._of(part, keywords[0] in UNIONS) if m.value.text not in known]
            members += new
            known.update(member.value.text for member in new)
        return members


def _listed(schema: Node, is_branch: bool) -> Iterator[Member]:
    """A title names a value only in a branch of a union. Elsewhere it names the property."""
    if "enum" in schema:
        values = list(schema["enum"].as_written)
    else:
        values = [schema["const"]] if "const" in schema else []
    lists = (schema[key] for key in _NAMES_OF_MEMBERS if isinstance(schema[key].data, list))
    titles = {name.location[-1]: name for name in next(lists, ())}
    for value in values:
        if not isinstance(value.data, dict | list) and not value.is_null and value.text:
            is_titled = is_branch and len(values) == 1
            title = schema["title"] if is_titled else titles.get(value.location[-1])
            is_text = title is not None and isinstance(title.data, str) and title.text
            yield Member(value, title if is_text else None, schema)


def _in_all(demands: list[list[Member]]) -> list[Member]:
    members, *others = demands
    for other in others:
        same = {member.value.text: member for member in other}
        members = [
            member._replace(title=member.title or same[member.value.text].title)
            for member in members
            if member.value.text in same
        ]
    return members
