"""A dictionary file's content: JSON with one entry a line, so that diffs stay small."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dstdict.dictionary import Dictionary

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Layout:
    """Remembers the parts that it has laid out, so that saving one decision costs little."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}
        self._earlier = self._known

    def text(self, dictionary: "Dictionary") -> str:
        self._earlier, self._known = self._known, {}
        head = dictionary.model_dump(include={"format", "version", "language"})
        parts = {key: _encode(value) for key, value in head.items()}
        parts["built_with"] = _nested(dictionary.built_with.model_dump(mode="json"), 1, 3)
        parts["ontology"] = self._once(
            dictionary.ontology,
            lambda it: _nested(it.model_dump(mode="json", exclude_defaults=True), 1, 5),
        )
        for name in ("retired", "slot_phrases", "slots"):
            slots = {
                slot: _object({v: self._once(values[v], _entries) for v in values}, 2)
                for slot, values in getattr(dictionary, name).items()
            }
            parts[name] = _object(slots, 1)
        return _object(parts, 0) + "\n"

    def _once(self, part: Any, lay_out: Callable[[Any], str]) -> str:
        # The part is held with its text, so that its id cannot pass to another.
        self._known[id(part)] = known = self._earlier.get(id(part)) or (part, lay_out(part))
        return known[1]


def _entries(entries: Any) -> str:
    return _block("[]", [_encode(entry.model_dump(exclude_none=True)) for entry in entries], 3)


def _nested(data: Any, depth: int, one_line_from: int) -> str:
    if not isinstance(data, dict | list) or depth >= one_line_from:
        return _encode(data)
    if isinstance(data, dict):
        return _object({key: _nested(data[key], depth + 1, one_line_from) for key in data}, depth)
    return _block("[]", [_nested(item, depth + 1, one_line_from) for item in data], depth)


def _object(texts: dict[str, str], depth: int) -> str:
    return _block("{}", [f"{_encode(key)}: {text}" for key, text in texts.items()], depth)


def _block(brackets: str, lines: list[str], depth: int) -> str:
    if not lines:
        return brackets
    margin = "\n" + " " * depth
    return f"{brackets[0]}{margin} {f',{margin} '.join(lines)}{margin}{brackets[1]}"
