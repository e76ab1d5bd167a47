"""JSON with one item a line down to a chosen depth, so that a file's diffs stay small."""

import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
Tree = str | list["Tree"] | dict[str, "Tree"]
"""Each item of a list or a dict gets its own line. A leaf is text that is already JSON."""

on_one_line = json.JSONEncoder(ensure_ascii=False).encode


def unfolded(data: Any, levels: int) -> Tree:
    """Make a tree in which whatever lies deeper than `levels` stands on one line."""
    if levels and isinstance(data, dict):
        return {key: unfolded(data[key], levels - 1) for key in data}
    if levels and isinstance(data, list):
        return [unfolded(item, levels - 1) for item in data]
    return on_one_line(data)


def laid_out(tree: Tree, depth: int = 0) -> str:
    """Write a tree as JSON, indented as it would be `depth` levels inside another."""
    return "".join(_pieces(tree, depth))


def _pieces(tree: Tree, depth: int) -> Iterator[str]:
    """The caller joins these once, because joining at each level would copy the text each time."""
    if isinstance(tree, str):
        yield tree
        return
    is_object, margin = isinstance(tree, dict), "\n" + " " * depth
    yield "{" if is_object else "["
    items = tree.items() if isinstance(tree, dict) else enumerate(tree)
    for number, (key, item) in enumerate(items):
        label = f"{on_one_line(key)}: " if is_object else ""
        yield f"{',' * bool(number)}{margin} {label}"
        yield from _pieces(item, depth + 1)
    yield margin * bool(tree) + ("}" if is_object else "]")


class LayoutMemo:
    """Remembers the text of a document's immutable parts from one save to the next.

    The review page saves after every decision, and only the list that changed is laid out again.
    """

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, str]] = {}
        self._earlier = self._known

    def start_save(self) -> None:
        """Forget the parts that the last save did not use."""
        self._earlier, self._known = self._known, {}

    def text_of(self, part: T, lay_out: Callable[[T], str]) -> str:
        # The part is held with its text, so that no other object can be given its id.
        self._known[id(part)] = known = self._earlier.get(id(part)) or (part, lay_out(part))
        return known[1]
