"""Formats that belong to no platform: JSON, the ontology CSV, and TripPy's label map."""

import json
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from dstdict.model.dictionary import Dictionary
from dstdict.storage.files import read_text, write_text
from dstdict.storage.overwriting import Kind, guard_output
from dstdict.storage.parsing import parse_json
from dstdict.storage.tables import filled_rows, format_table, table_text, unguarded, write_table

log = logging.getLogger(__name__)

_HEADER = ["slot", "value", "synonyms"]
MERGE_INSTEAD = "To add to a bot, name it after --into."


class PlainFormat(NamedTuple):
    write: Callable[[Dictionary, Path], None]
    wrote: Callable[[Path], bool]  # True if a file is just as `write` would have laid it out.


def write_plain(dictionary: Dictionary, name: str, path: Path, force: bool = False) -> None:
    guard_output(path, Kind(f"earlier {name} export", WRITERS[name].wrote, MERGE_INSTEAD), force)
    WRITERS[name].write(dictionary, path)


def _json_text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _write_json(dictionary: Dictionary, path: Path) -> None:
    write_text(path, _json_text(dictionary.accepted()))


def _write_csv(dictionary: Dictionary, path: Path) -> None:
    rows = [
        [slot, value, *phrases]
        for slot, values in dictionary.accepted().items()
        for value, phrases in values.items()
    ]
    write_table(path, [_HEADER, *rows])


def _write_label_map(dictionary: Dictionary, path: Path) -> None:
    """A label map knows no slots, so a value that several slots have gets all their phrases."""
    merged: dict[str, list[str]] = {}
    mixed = set()
    for values in dictionary.accepted().values():
        for value, phrases in values.items():
            if set(merged.get(value, phrases)) != set(phrases):
                mixed.add(value)
            merged[value] = list(dict.fromkeys([*merged.get(value, []), *phrases]))
    if mixed:
        log.warning("Phrases from several slots were merged under: %s.", ", ".join(sorted(mixed)))
    write_text(path, _json_text(merged))


def _json_lists_at(depth: int) -> Callable[[Path], bool]:
    """Make a test for our JSON layout, with lists of phrases `depth` keys deep and nothing else."""

    def has_shape(data: Any, levels: int) -> bool:
        if not levels:
            return isinstance(data, list) and all(isinstance(phrase, str) for phrase in data)
        return isinstance(data, dict) and all(has_shape(v, levels - 1) for v in data.values())

    def wrote(path: Path) -> bool:
        data = parse_json(text := read_text(path), path)
        return has_shape(data, depth) and text == _json_text(data)

    return wrote


def _wrote_csv(path: Path) -> bool:
    text = table_text(path)
    rows = [[*map(unguarded, filter(None, cells))] for _, cells in filled_rows(text, ",", path)]
    return rows[:1] == [_HEADER] and (path.suffix.lower() == ".xlsx" or text == format_table(rows))


WRITERS = {
    "json": PlainFormat(_write_json, _json_lists_at(2)),
    "csv": PlainFormat(_write_csv, _wrote_csv),
    "label-map": PlainFormat(_write_label_map, _json_lists_at(1)),
}
