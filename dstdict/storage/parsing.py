"""YAML and JSON text as data, within limits.

Every YAML scalar is read as text, so that `no`, `007` and `12:30` survive. A schema
then turns into numbers and booleans only the fields that it declares so.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from dstdict.errors import InputError
from dstdict.storage.files import tidy

Location = tuple[str | int, ...]

MAX_DEPTH = 50  # Deeper nesting would overflow Python's stack.
MAX_ALIASED_NODES = 1_000_000  # A few lines of nested aliases can stand for billions of items.
_YAML_REMEDY = "Check the indentation and brackets, and put quotes around text with punctuation."
_LAYOUT_SPACES = re.compile(r"(?:^|(?<=[-:,]))[ \xa0]+", re.MULTILINE)
# The parser's own words do not help with these common slips. Each pattern matches the start of the
# line that failed, and gives the remedy.
_SLIPS = {
    r"\s*+```": "Remove the code fence (```).",
    r"\s*+(//|/\*)": "Remove the comment: only YAML has them, and they start with #.",
    r"[ \t]*+\xa0": "Indent with plain spaces: this line has a no-break space.",
    r" *+\t\s*+[\w-]": "Indent with spaces: this line has a tab.",
}


def _slip(text: str, line: int | None) -> str | None:
    failed = "".join(text.split("\n", line)[line - 1 : line]) if line else ""
    return next((remedy for start, remedy in _SLIPS.items() if re.match(start, failed)), None)


def _refuse_conflict_markers(text: str, path: Path) -> None:
    if found := re.search(r"^(<{7}|>{7}) ", text, re.MULTILINE):
        line = text.count("\n", 0, found.start()) + 1
        remedy = "Resolve the merge: keep the lines that you want, and remove the markers."
        raise InputError("has git's conflict markers", remedy, path, line)


class JsonNumber(float):
    """A JSON decimal that remembers its spelling, for where it is meant as text: `1.50`."""

    spelling: str

    def __new__(cls, spelling: str) -> "JsonNumber":
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number


def parse_json(text: str, path: Path, line: int | None = None) -> Any:
    """Parse a JSON file's text, or one numbered `line` of a JSON-lines file."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping = dict(pairs)
        if len(mapping) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    raise InputError(f"the key '{key}' is given twice", "Merge them.", path, line)
                seen.add(key)
        return mapping

    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_float=JsonNumber)
    except json.JSONDecodeError as error:
        _refuse_conflict_markers(text, path)
        remedy = f"Check the commas, quotes and brackets near column {error.colno}."
        remedy = _slip(text, error.lineno) or remedy
        if text[error.pos :][:1] in ("]", "}") and text[: error.pos].rstrip().endswith(","):
            remedy = "Remove the comma after the last item."
        problem = f"not valid JSON ({error.msg})"
        raise InputError(problem, remedy, path, line or error.lineno) from error
    except (RecursionError, ValueError) as error:
        problem = "is nested too deeply, or holds a number that is too long"
        raise InputError(problem, "Check that it is the right file.", path, line) from error


def yaml_events(text: str) -> Iterator[Any]:
    if "\xa0" in text:  # YAML that was copied from a web page has no-break spaces.
        text = _LAYOUT_SPACES.sub(lambda spaces: " " * len(spaces[0]), text)
    return yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def _line_of(event: Any) -> int:
    return event.start_mark.line + 1


class YamlReader:
    """Builds data from parser events, so that limits apply before anything is expanded."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[Location, int] = {}
        self.anchors: dict[str, tuple[Any, int, Location]] = {}
        self.shared: set[Location] = set()  # An alias repeats the parts at these places.
        self.nodes = self.aliased_nodes = 0
        self.events: Iterator[Any] = iter(())

    def read(self, text: str) -> Any:
        _refuse_conflict_markers(text, self.path)
        self.events = yaml_events(text)
        data = None
        try:
            for event in self.events:
                if isinstance(event, yaml.NodeEvent):
                    if data is not None:
                        raise self._error(event, "a second document starts", "Remove the '---'.")
                    data = self._node(event, ())
        except yaml.YAMLError as error:
            mark = error.problem_mark if isinstance(error, yaml.MarkedYAMLError) else None
            problem = f"not valid YAML ({getattr(error, 'problem', 'a control character')})"
            line = mark.line + 1 if mark else None
            raise InputError(problem, _slip(text, line) or _YAML_REMEDY, self.path, line) from error
        return data

    def _error(self, event: Any, problem: str, remedy: str) -> InputError:
        return InputError(problem, remedy, self.path, _line_of(event))

    def _node(self, event: Any, location: Location) -> Any:
        self.lines.setdefault(location, _line_of(event))
        if len(location) > MAX_DEPTH:
            raise self._error(event, f"nested over {MAX_DEPTH} deep", "Check the brackets.")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        nodes_before = self.nodes
        self.nodes += 1
        data: Any
        if isinstance(event, yaml.ScalarEvent):
            data = event.value if event.value or event.style else None
        elif isinstance(event, yaml.SequenceStartEvent):
            data = [self._node(item, (*location, i)) for i, item in enumerate(self._children())]
        else:
            data = self._mapping(location)
        if event.anchor:
            self.anchors[event.anchor] = data, self.nodes - nodes_before, location
        return data

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key is not plain text", "Put quotes around it.")
            key = tidy(event.value)
            if key in mapping:
                problem = f"'{key}' was already given on line {self.lines[(*location, key)]}"
                raise self._error(event, problem, "Merge the two, or rename one.")
            self.lines[(*location, key)] = _line_of(event)
            mapping[key] = self._node(next(self.events), (*location, key))
        if isinstance(mapping.get("<<"), dict):
            return mapping.pop("<<") | mapping
        return mapping

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            problem = f"'*{event.anchor}' refers to nothing"
            raise self._error(event, problem, "Put quotes around text that starts with '*'.")
        data, size, location = self.anchors[event.anchor]
        self.shared.add(location)
        self.nodes += size
        self.aliased_nodes += size
        if self.aliased_nodes > MAX_ALIASED_NODES:
            problem = f"aliases expand past the limit of {MAX_ALIASED_NODES:,} items"
            raise self._error(event, problem, "Write the lists out.")
        return data
