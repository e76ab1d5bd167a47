"""YAML and JSON files read into schemas, with errors that name the line or the key."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from dstdict.errors import InputError, suggest
from dstdict.storage.files import content_suffix, read_text
from dstdict.storage.parsing import Location, YamlReader, parse_json

T = TypeVar("T")

_LONGEST_KEY_SHOWN = 80  # A key may be a whole paragraph, which would bury the message.


@dataclass(frozen=True)
class Document:
    """Parsed data that remembers where it came from."""

    data: Any
    path: Path | None = None
    lines: dict[Location, int] = field(default_factory=dict)
    shared: Collection[Location] = ()  # YAML aliases repeat the parts at these places.

    @property
    def is_yaml(self) -> bool:
        return bool(self.lines)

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
    """A validator raises this, and `Document` adds the file and the line."""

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
    "path_type": "a file's name",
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
    reader = YamlReader(path)
    return Document(reader.read(text), path, reader.lines, reader.shared)


@contextmanager
def expecting(what: str, path: Path, place: str | None = None) -> Iterator[None]:
    """Turn a missing or mistyped field into an InputError, for JSON too bulky for a schema."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"is not {what} ({cause})", "Get the file again.", path, place) from error
