"""Additions to a JSON or YAML text, in the layout of their neighbours.

No other character changes, so comments, key order and spacing stay, and the diff is the additions.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from dstdict.platforms.projects.spans import KEY, Span, Spans
from dstdict.storage.parsing import Location

_INDENTED_LINE = re.compile(r"\n([ \t]+)\S")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Lines(str):
    """Text that YAML shows as a `|` block."""


@dataclass(frozen=True)
class Verbatim:
    """An item that is already written out."""

    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Apply the splices to `text`. Insertions at one place keep their order."""
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def to_yaml(data: dict[str, Any]) -> str:
    """Write YAML with every text quoted, so that no reader misreads `on` or `007`."""
    return "\n".join(_block(data)) + "\n"


def to_json(data: Any, indent: int | str | None = 2) -> str:
    if isinstance(data, Verbatim):
        return data.text
    return json.dumps(data, ensure_ascii=False, indent=indent)


def _block(data: dict[str, Any] | list[Any]) -> Iterator[str]:
    if isinstance(data, list):
        for item in data:
            first, *rest = _block(item) if _is_nested(item) else [to_json(item, None)]
            yield from [f"- {first}", *(f"  {line}" for line in rest)]
        return
    for name, item in data.items():
        is_plain = re.fullmatch(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[a-zA-Z]\w*", name)
        key = name if is_plain else to_json(name)
        if isinstance(item, Lines):
            yield from [f"{key}: |", *(f"  {line}" for line in item.splitlines())]
        elif _is_nested(item):
            yield from [f"{key}:", *(f"  {line}" for line in _block(item))]
        else:
            yield f"{key}: {to_json(item, None)}"


def _is_nested(data: Any) -> bool:
    return bool(data) and isinstance(data, dict | list)


class Splicer:
    def __init__(self, text: str, spans: Spans) -> None:
        self.text, self.spans = text, spans
        self.step = found[1] if (found := _INDENTED_LINE.search(text)) else None

    def replacing(self, location: Location, data: Any) -> Splice:
        start, end, is_block = self.spans[location]
        if isinstance(data, Lines) and is_block and (body := self._body(self.spans[location])):
            return Splice(body.start(), end, _indented(data.splitlines(), body[1]))
        if start == end and _is_nested(data) and self.spans[location[:-1]].is_block:
            column = self._column(self.spans[(*location, KEY)].start)
            return self._below(end, _block(data), column + 2)
        return Splice(start, end, " " * (start == end) + to_json(data, None))

    def adding(self, location: Location, last: str | int | None, more: Any) -> Splice:
        """Add items or keys after `last`, which is None in an empty collection."""
        whole = self.spans[location]
        items = [{key: more[key]} for key in more] if isinstance(more, dict) else more

        def written(indent: str | None) -> list[str]:
            texts = [to_json(item, indent) for item in items]
            return [_without_braces(t, indent) for t in texts] if isinstance(more, dict) else texts

        if last is None:
            return Splice(whole.end - 1, whole.end - 1, ", ".join(written(None)))
        start, end, _ = self.spans[(*location, last)]
        if isinstance(last, str):
            start = self.spans[(*location, last, KEY)].start
        if whole.is_block:
            start = start if isinstance(last, str) else self.text.rfind("-", 0, start)
            return self._below(end, _block(more), self._column(start))
        before = self.text[start - self._column(start) : start] if self.step else "{"
        margin = before[: len(before) - len(before.lstrip())]
        joint = ", " if before.strip() else f",\n{margin}"
        texts = written(self.step if "\n" in self.text[start:end] or not before.strip() else None)
        return Splice(end, end, "".join(joint + t.replace("\n", f"\n{margin}") for t in texts))

    def _column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def _body(self, span: Span) -> re.Match[str] | None:
        return re.compile(r"\n+( +)").search(self.text, span.start, span.end)

    def _below(self, index: int, lines: Iterable[str], column: int) -> Splice:
        """Insert lines below the line that `index` is on, so that its comment stays in place."""
        end = found if (found := self.text.find("\n", index)) >= 0 else len(self.text)
        return Splice(end, end, _indented(lines, " " * column))


def _indented(lines: Iterable[str], margin: str) -> str:
    return "".join(f"\n{margin}{line}" if line else "\n" for line in lines)


def _without_braces(text: str, indent: str | None) -> str:
    return text[1:-1].strip().replace(f"\n{indent}", "\n")
