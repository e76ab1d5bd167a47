"""Formats that belong to no platform: JSON, the ontology CSV, and TripPy's label map."""

import json
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dstdict.model.dictionary import Dictionary
from dstdict.storage.files import read_text, write_text
from dstdict.storage.overwriting import Kind, guard_output
from dstdict.storage.parsing import parse_json
from dstdict.storage.tables import filled_rows, format_table, table_text, unguarded, write_table
from dstdict.storage.workbooks import has_several_sheets, is_workbook

log = logging.getLogger(__name__)

_HEADER = ["slot", "value", "synonyms"]
MERGE_INSTEAD = "To add to a bot, name it after --into."


class PlainFormat(NamedTuple):
    write: Callable[[Dictionary, Path], None]
    # This says whether a file looks like an earlier result of `write`.
    wrote: Callable[[Dictionary, Path], bool]


def write_plain(dictionary: Dictionary, name: str, path: Path, force: bool = False) -> None:
    wrote = partial(WRITERS[name].wrote, dictionary)
    guard_output(path, Kind(f"earlier {name} export", wrote, MERGE_INSTEAD), force)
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
        log.warning(
            "A label map has no slots, so these values get the phrases of several: %s.",
            ", ".join(sorted(mixed)),
        )
    write_text(path, _json_text(merged))


def _json_lists_at(depth: int) -> Callable[[Dictionary, Path], bool]:
    """Make a test for our JSON layout, with lists of phrases `depth` keys deep and nothing else."""

    def has_shape(data: Any, levels: int) -> bool:
        if not levels:
            return isinstance(data, list) and all(isinstance(phrase, str) for phrase in data)
        return isinstance(data, dict) and all(has_shape(v, levels - 1) for v in data.values())

    def wrote(_: Dictionary, path: Path) -> bool:
        data = parse_json(text := read_text(path), path)
        return has_shape(data, depth) and text == _json_text(data)

    return wrote


def _wrote_csv(dictionary: Dictionary, path: Path) -> bool:
    """People type an ontology just as we write it, so it must also have one of these slots."""
    text = table_text(path)
    rows = [[*map(unguarded, filter(None, cells))] for _, cells in filled_rows(text, ",", path)]
    is_as_written = (
        not has_several_sheets(path) if is_workbook(path) else text == format_table(rows)
    )
    shares_a_slot = any(row[0] in dictionary.slots for row in rows[1:])
    return rows[:1] == [_HEADER] and is_as_written and shares_a_slot


WRITERS = {
    "json": PlainFormat(_write_json, _json_lists_at(2)),
    "csv": PlainFormat(_write_csv, _wrote_csv),
    "label-map": PlainFormat(_write_label_map, _json_lists_at(1)),
}
