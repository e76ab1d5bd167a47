"""A dictionary file's content: JSON with one entry a line, so that diffs stay small."""

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dstdict.dictionary import Dictionary

_encode = json.JSONEncoder(ensure_ascii=False).encode

Tree = str | list["Tree"] | dict[str, "Tree"]  # its leaves are already JSON


class Layout:
    """Remembers the parts that it has laid out, so that saving one decision costs little."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}
        self._earlier = self._known

    def text(self, dictionary: "Dictionary") -> str:
        self._earlier, self._known = self._known, {}
        head = dictionary.model_dump(include={"format", "version", "language"})
        parts: dict[str, Tree] = {key: _encode(value) for key, value in head.items()}
        parts["built_with"] = _unfolded(dictionary.built_with.model_dump(mode="json"), 2)
        parts["ontology"] = self._once(dictionary.ontology, _ontology)
        for name in ("retired", "slot_phrases", "slots"):
            parts[name] = {
                slot: {value: self._once(values[value], _entries) for value in values}
                for slot, values in getattr(dictionary, name).items()
            }
        return "".join([*_pieces(parts, 0), "\n"])

    def _once(self, part: Any, lay_out: Callable[[Any], str]) -> str:
        # The part is held with its text, so that its id cannot pass to another.
        self._known[id(part)] = known = self._earlier.get(id(part)) or (part, lay_out(part))
        return known[1]


def _ontology(ontology: Any) -> str:
    data = ontology.model_dump(mode="json", exclude_defaults=True)
    return "".join(_pieces(_unfolded(data, 4), 1))


def _entries(entries: Any) -> str:
    return "".join(_pieces([_encode(entry.model_dump(exclude_none=True)) for entry in entries], 3))


def _unfolded(data: Any, levels: int) -> Tree:
    """Whatever lies deeper than `levels` stands on one line."""
    if levels and isinstance(data, dict):
        return {key: _unfolded(data[key], levels - 1) for key in data}
    if levels and isinstance(data, list):
        return [_unfolded(item, levels - 1) for item in data]
    return _encode(data)


def _pieces(tree: Tree, depth: int) -> Iterator[str]:
    """Joined once by the caller: joining at each level would copy the whole text each time."""
    if isinstance(tree, str):
        yield tree
        return
    is_object, margin = isinstance(tree, dict), "\n" + " " * depth
    yield "{" if is_object else "["
    items = tree.items() if isinstance(tree, dict) else enumerate(tree)
    for number, (key, item) in enumerate(items):
        yield "," * bool(number) + (f"{margin} {_encode(key)}: " if is_object else f"{margin} ")
        yield from _pieces(item, depth + 1)
    yield margin * bool(tree) + ("}" if is_object else "]")
