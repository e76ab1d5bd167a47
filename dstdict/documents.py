"""YAML and JSON files read into schemas, with errors that name the line or the key.

Every YAML scalar is read as text, so that `no`, `007` and `12:30` survive. The schema
then turns into numbers and booleans only the fields that it declares so.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from dstdict.errors import InputError, suggest
from dstdict.files import content_suffix, read_text
from dstdict.text import tidy

T = TypeVar("T")
Location = tuple[str | int, ...]

MAX_DEPTH = 50
MAX_ALIASED_NODES = 1_000_000
_LONGEST_KEY_SHOWN = 80
_YAML_REMEDY = "Check the indentation and brackets, and put quotes around text with punctuation."


@dataclass(frozen=True)
class Document:
    """Parsed data that remembers where it came from."""

    data: Any
    path: Path | None = None
    lines: dict[Location, int] = field(default_factory=dict)

    def error(self, location: Location, problem: str, remedy: str) -> InputError:
        key_path = " > ".join(str(step)[:_LONGEST_KEY_SHOWN] for step in location)
        # Schemas expand short forms, so some steps of a location may not be in the file.
        found: Location = ()
        for step in location:
            if (*found, step) in self.lines:
                found = (*found, step)
        if found not in self.lines:
            return InputError(problem, remedy, self.path, key_path)
        problem = f"{key_path}: {problem}" if key_path else problem
        return InputError(problem, remedy, self.path, self.lines[found])

    def validate(self, schema: type[T], context: Any = None) -> T:
        try:
            return TypeAdapter(schema).validate_python(self.data, context=context)
        except ValidationError as failure:
            raise self._explain(failure) from failure

    def _explain(self, failure: ValidationError) -> InputError:
        first = failure.errors()[0]
        location, cause = first["loc"], first.get("ctx", {}).get("error")
        if isinstance(cause, SchemaError):
            return self.error((*location, *cause.location), cause.problem, cause.remedy)
        if first["type"] == "missing":
            return self.error(location[:-1], f"'{location[-1]}' is missing", "Add it.")
        found = describe(first["input"])
        expected = _EXPECTED.get(first["type"]) or first["msg"].removeprefix("Input should be ")
        return self.error(location, f"found {found}", f"It should be {expected}.")


class SchemaError(ValueError):
    """Raised by validators; `Document` adds the file and the line."""

    def __init__(self, problem: str, remedy: str, *location: str | int) -> None:
        super().__init__(f"{problem}. {remedy}")
        self.problem, self.remedy, self.location = problem, remedy, location


def refuse_unknown_keys(data: Any, known: list[str]) -> None:
    for key in data if isinstance(data, dict) else ():
        if key not in known:
            raise SchemaError("unknown key", suggest(str(key), known), key)


_EXPECTED = {
    "string_type": "text",
    "tuple_type": "a list, as in [a, b]",
    "list_type": "a list, as in [a, b]",
    "dict_type": "keys with values",
    "model_type": "keys with values",
    "float_parsing": "a number, as in 0.3",
    "int_parsing": "a whole number",
    "bool_parsing": "true or false",
}


def describe(data: Any) -> str:
    if isinstance(data, dict | list):
        return "keys with values" if isinstance(data, dict) else "a list"
    return "nothing" if data is None else repr(data)[:60]


def read_document(path: Path) -> Document:
    """Read JSON or YAML, as the extension or the first character says."""
    text = read_text(path)
    if not text.strip():
        raise InputError("is empty", "Check that it was saved.", path)
    suffix = content_suffix(path)
    if suffix == ".json" or (suffix not in (".yaml", ".yml") and text.lstrip()[0] in "[{"):
        return Document(parse_json(text, path), path)
    return parse_yaml(text, path)


def parse_yaml(text: str, path: Path) -> Document:
    return _YamlReader(path).read(text)


def yaml_events(text: str) -> Iterator[Any]:
    return yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


@contextmanager
def expecting(what: str, path: Path, place: str | None = None) -> Iterator[None]:
    """Around code that picks fields out of another tool's JSON, too bulky for a schema."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"is not {what} ({cause})", "Get the file again.", path, place) from error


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
        remedy = f"Check the commas, quotes and brackets near column {error.colno}."
        problem = f"not valid JSON ({error.msg})"
        raise InputError(problem, remedy, path, line or error.lineno) from error
    except (RecursionError, ValueError) as error:
        problem = "is nested too deeply, or holds a number that is too long"
        raise InputError(problem, "Check that it is the right file.", path, line) from error


def _line_of(event: Any) -> int:
    return event.start_mark.line + 1


class _YamlReader:
    """Builds data from parser events, so that limits apply before anything is expanded."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[Location, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.nodes = self.aliased_nodes = 0
        self.events: Iterator[Any] = iter(())

    def read(self, text: str) -> Document:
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
            raise InputError(problem, _YAML_REMEDY, self.path, line) from error
        return Document(data, self.path, self.lines)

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
            self.anchors[event.anchor] = data, self.nodes - nodes_before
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
        data, size = self.anchors[event.anchor]
        self.nodes += size
        self.aliased_nodes += size
        if self.aliased_nodes > MAX_ALIASED_NODES:
            problem = f"aliases expand past the limit of {MAX_ALIASED_NODES:,} items"
            raise self._error(event, problem, "Write the lists out.")
        return data
