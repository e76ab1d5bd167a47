"""One file of a project, and the parts of its JSON or YAML."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from dstdict.errors import InputError
from dstdict.platforms.projects.amending import Amendment
from dstdict.platforms.projects.edits import Edits, spliced_as_saved
from dstdict.platforms.projects.spans import KEY, Spans, json_spans, yaml_spans
from dstdict.platforms.projects.splicing import Splice, Verbatim, to_json
from dstdict.storage.decoding import Decoded, decoded
from dstdict.storage.documents import Document, describe, parse_yaml
from dstdict.storage.files import with_newlines
from dstdict.storage.parsing import Location, parse_json
from dstdict.storage.schema import MAX_PHRASE_LENGTH, as_text

Syntax = Literal["json", "jsonl", "yaml", "csv"]

SYNTAXES: dict[str, Syntax] = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".csv": "csv",
    ".tsv": "csv",
}
# These tell a file's syntax by how it starts, where its extension does not.
_OPENINGS: dict[Syntax, re.Pattern[str]] = {
    "jsonl": re.compile(r'\s*\{.*\}\s*\n\s*\{|\s*\{(?=.*"label")(?=.*"pattern").*\}\s*$'),
    "json": re.compile(r"\s*[\[{]"),
    "yaml": re.compile(r"(?:\s*+#.*+)*+\s*+(?:---|[\w\"']+ *:\s)"),
    "csv": re.compile(""),
}


class File:
    """A file, and the edits to it. `name` is its place in the project, and messages show `path`."""

    def __init__(self, name: str, content: bytes, path: Path) -> None:
        self.name, self.content, self.path = PurePosixPath(name), content, path
        self.splices: list[Splice] = []
        self.appended: list[Splice] = []
        self.edits = Edits()

    @cached_property
    def _decoded(self) -> Decoded:
        return decoded(self.content, self.path)

    @cached_property
    def text(self) -> str:
        """The text, with `\\n` for every kind of line end."""
        return with_newlines(self._decoded.text)

    @cached_property
    def syntax(self) -> Syntax:
        by_opening = (syntax for syntax, opening in _OPENINGS.items() if opening.match(self.text))
        return SYNTAXES.get(self.name.suffix.lower()) or next(by_opening)

    @cached_property
    def document(self) -> Document:
        if self.syntax == "yaml":
            return parse_yaml(self.text, self.path)
        return Document(parse_json(self.text, self.path), self.path)

    @property
    def root(self) -> "Node":
        return Node(self, (), self.document.data)

    @cached_property
    def spans(self) -> Spans:
        return yaml_spans(self.text) if self.syntax == "yaml" else json_spans(self.text)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def append(self, text: str) -> None:
        """Add whole lines at the end of the file."""
        end = len(self.text.rstrip("\n"))
        self.appended.append(Splice(end, end, "\n" + text.removesuffix("\n")))

    def line_span(self, line: int) -> tuple[int, int]:
        """Return where a line starts, and where the next one does."""
        is_last = line >= len(self.line_starts)
        return self.line_starts[line - 1], len(self.text) if is_last else self.line_starts[line]

    def edited(self) -> bytes | None:
        """Return the content with every edit made, or None if there are no edits."""
        splices = self.splices + self.appended
        if self.edits:
            splices += self.edits.splices(self.text, self.spans, self._steps_at)
        return spliced_as_saved(self._decoded, splices, self.path) if splices else None

    def _steps_at(self, location: Location) -> Sequence[str | int]:
        data = self.root.at(location).data
        if not isinstance(data, dict):
            return range(len(data))
        # YAML's `<<` brings in keys that are written elsewhere.
        written = (key for key in {"<<", *data} if (*location, key) in self.spans)
        return sorted(written, key=lambda key: self.spans[(*location, key)].start)

    @cached_property
    def anchored(self) -> dict[int, Location]:
        """Map the id of each list or mapping that a YAML alias repeats to where it is written."""
        places: dict[int, Location] = {}
        for location in self.spans if self.document.shared else ():
            if KEY not in location and "<<" not in location:
                places.setdefault(id(self.root.at(location).data), location)
        return places


@dataclass(frozen=True)
class Line:
    file: File
    line: int


class Node:
    """A part of a document. One that is missing has no data, and is made when it is written to."""

    __slots__ = ("data", "file", "location")

    def __init__(self, file: File, location: Location, data: Any) -> None:
        self.file, self.location, self.data = file, location, data

    def __getitem__(self, key: str) -> "Node":
        return Node(self.file, (*self.location, key), self._expect(dict).get(key))

    def __iter__(self) -> Iterator["Node"]:
        items = enumerate(self._expect(list))
        return (Node(self.file, (*self.location, i), item) for i, item in items if item is not None)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.data, dict) and key in self.data

    def items(self) -> Iterator[tuple["Node", "Node"]]:
        for key in self._expect(dict):
            yield Node(self.file, (*self.location, key, KEY), key), self[key]

    def at(self, location: Location) -> "Node":
        data = self.data
        for step in location:
            data = data[int(step)] if isinstance(data, list) else (data or {}).get(step)
        return Node(self.file, (*self.location, *location), data)

    @property
    def parent(self) -> "Node":
        return self.file.root.at(self.location[:-1])

    def inherited(self, *keys: str) -> str | None:
        """Return the text under one of `keys`, here or in the nearest mapping around this one."""
        for key in keys:
            if key in self and isinstance(self.data[key], str):
                return self.data[key] or None
        return self.parent.inherited(*keys) if self.location else None

    def search(self, *keys: str) -> Iterator["Node"]:
        """Yield the outermost mappings within this node that have all of `keys`."""
        pending: list[tuple[Location, Any]] = [(self.location, self.data)]
        while pending:
            location, data = pending.pop()
            if isinstance(data, dict) and all(key in data for key in keys):
                yield Node(self.file, location, data)
            elif isinstance(data, dict | list):
                parts = data.items() if isinstance(data, dict) else enumerate(data)
                inner = [((*location, k), v) for k, v in parts if isinstance(v, dict | list)]
                pending += reversed(inner)

    @property
    def text(self) -> str:
        """A name or a phrase, as it was typed."""
        text = "" if self.data is None else as_text(self.data)
        if not isinstance(text, str):
            raise self.error(f"found {describe(text)}", "It should be text.")
        if len(text) > MAX_PHRASE_LENGTH:
            raise self.error(f"text is over {MAX_PHRASE_LENGTH:,} characters", "Shorten it.")
        return text

    @property
    def required_text(self) -> str:
        if not (text := self.text):
            raise self.error("is missing or empty", "Fill it in, or remove the entry.")
        return text

    @property
    def is_unquoted(self) -> bool:
        span = self.file.spans.get(self.location) if self.file.syntax == "yaml" else None
        return span is not None and self.file.text[span.start : span.end] == self.data

    @property
    def is_null(self) -> bool:
        """True for JSON's null and for YAML's, which is otherwise read as text."""
        return self.data is None or (
            self.data in ("null", "Null", "NULL", "~") and self.is_unquoted
        )

    @property
    def as_written(self) -> "Node":
        """This list or mapping or, if a YAML alias stands for it here, the one that it repeats."""
        is_collection = isinstance(self.data, dict | list)
        location = self.file.anchored.get(id(self.data)) if is_collection else None
        return self if location is None else Node(self.file, location, self.data)

    @property
    def line(self) -> int:
        location, lines = self.location, self.file.document.lines
        while location and location not in (lines or self.file.spans):
            location = location[:-1]
        if lines:
            return lines[location]
        return bisect(self.file.line_starts, self.file.spans[location].start)

    def error(self, problem: str, remedy: str) -> InputError:
        return self.file.document.error(self.location, problem, remedy)

    def extend(self, items: Iterable[Any]) -> None:
        if items := list(items):
            if self.data is None:
                self._made([]).extend(items)
            else:
                self._expect(list)
                self._check_editable()
                self.file.edits.additions.setdefault(self.location, []).extend(items)

    def set(self, data: Any) -> None:
        if self.data is None:
            self._made(data)
        else:
            self._check_editable()
            self.file.edits.replacements[self.location] = data

    def amend(self, old: str, new: str) -> None:
        """Put `new` in the place of `old` within this text or, if `old` is empty, at its end."""
        self._check_editable()
        self.file.edits.amendments[self.location] = Amendment(self.data, old, new)

    def remove_key(self) -> None:
        self._check_editable()
        self.file.edits.removals.setdefault(self.location[:-1], set()).add(self.location[-1])

    def remove(self, *, keep_empty_list: bool = False) -> None:
        """Take out the list item that this is, or is part of. A list left empty loses its key."""
        item = self
        while isinstance(item.location[-1], str):
            item = item.parent
        item.parent._check_editable()
        self.file.edits.removals.setdefault(item.location[:-1], set()).add(item.location[-1])
        if keep_empty_list:
            self.file.edits.kept_when_empty.add(item.location[:-1])

    def copy_with(self, key: str, text: str) -> Verbatim:
        """Copy this mapping as it is written, with other text under `key`."""
        self[key]._check_editable()
        whole, part = self.file.spans[self.location], self.file.spans[(*self.location, key)]
        written = self.file.text
        return Verbatim(
            written[whole.start : part.start] + to_json(text) + written[part.end : whole.end]
        )

    def _made(self, data: Any) -> Any:
        """Plan to write `data` in this empty place. If an earlier edit has, return its data."""
        parent, key = self.parent, str(self.location[-1])
        if key in parent:
            self._check_editable()
            return self.file.edits.replacements.setdefault(self.location, data)
        if parent.data is None:
            return parent._made({}).setdefault(key, data)
        parent._check_editable()
        return self.file.edits.additions.setdefault(parent.location, {}).setdefault(key, data)

    def _check_editable(self) -> None:
        span = self.file.spans.get(self.location)
        if span is None or self.file.text.startswith("*", span.start):
            raise self.error("is a YAML alias, which cannot be edited", "Write it out.")
        if any(self.location[: len(place)] == place for place in self.file.document.shared):
            problem = "is repeated by a YAML alias, so an edit would reach other lists too"
            raise self.error(problem, "Write it out where the alias stands.")

    def _expect(self, kind: type[Any]) -> Any:
        if self.data is None:
            return kind()
        if not isinstance(self.data, kind):
            raise self.error(f"found {describe(self.data)}", f"It should be {describe(kind())}.")
        return self.data


Place = Node | Line
