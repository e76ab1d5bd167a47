"""Making slots of properties.

A slot has its property's name. Where different enums share a name, each takes that of its tool,
operation or schema too (`get_weather.unit`), and its whole path if that is not enough.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from dstdict.platforms.json_schema.properties import Property

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class _Field(NamedTuple):
    """What one path allows. The branches of a union, or `then` and `else`, may each have a part."""

    file: str
    path: tuple[str, ...]
    parts: list[Property]
    values: frozenset[str]


_NAMES: tuple[Callable[[_Field], tuple[str, ...]], ...] = (
    lambda field: field.path[-1:],
    lambda field: (*field.path[:-1][:1], field.path[-1]),
    lambda field: field.path,
    lambda field: (field.file, *field.path),
)


def slots_of(properties: list[Property]) -> dict[str, list[Property]]:
    """Return the properties of each slot, in the order in which they were given."""
    order = {id(found): place for place, found in enumerate(properties)}
    slots: dict[str, list[Property]] = {}
    groups = sorted(_named(list(_fields(properties))), key=lambda g: order[id(g[1][0].parts[0])])
    for steps, fields in groups:
        name = ".".join(steps)
        while name in slots:  # A property's own name may have a dot.
            name += "_"
        slots[name] = [part for field in fields for part in field.parts]
    return slots


def _fields(properties: list[Property]) -> Iterator[_Field]:
    by_path = _grouped(properties, lambda found: (str(found.hint_place.file.name), found.path))
    for (file, path), parts in by_path.items():
        members = [member for part in parts for member in part.members]
        values = frozenset(member.value.text for member in members)
        # A `const` by itself leaves nothing to choose.
        if len(values) > 1 or not all(member.is_const for member in members):
            yield _Field(file, path, parts, values)


def _named(fields: list[_Field], level: int = 0) -> Iterator[tuple[tuple[str, ...], list[_Field]]]:
    for steps, alike in _grouped(fields, _NAMES[level]).items():
        if len({field.values for field in alike}) == 1:
            yield steps, alike
        else:
            yield from _named(alike, level + 1)


def _grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
