"""Formats that belong to no platform: JSON, the ontology CSV, and TripPy's label map."""

import json
import logging
from pathlib import Path

from dstdict.model.dictionary import Dictionary
from dstdict.storage.files import write_text
from dstdict.storage.tables import format_table

log = logging.getLogger(__name__)


def _write(data: object, path: Path) -> None:
    write_text(path, json.dumps(data, ensure_ascii=False, indent=2) + "\n")


def write_json(dictionary: Dictionary, path: Path) -> None:
    _write(dictionary.accepted(), path)


def write_csv(dictionary: Dictionary, path: Path) -> None:
    rows = [
        [slot, value, *phrases]
        for slot, values in dictionary.accepted().items()
        for value, phrases in values.items()
    ]
    write_text(path, format_table([["slot", "value", "synonyms"], *rows]))


def write_label_map(dictionary: Dictionary, path: Path) -> None:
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
    _write(merged, path)


WRITERS = {"json": write_json, "csv": write_csv, "label-map": write_label_map}
