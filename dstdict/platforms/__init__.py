"""The formats that a dictionary can be exported to."""

from collections.abc import Callable
from pathlib import Path

from dstdict.dictionary import Dictionary
from dstdict.errors import InputError, suggest
from dstdict.platforms import plain

WRITERS: dict[str, Callable[[Dictionary, Path], None]] = {
    "json": plain.write_json,
    "csv": plain.write_csv,
    "label-map": plain.write_label_map,
}


def writer_for(name: str) -> Callable[[Dictionary, Path], None]:
    if name.lower() not in WRITERS:
        raise InputError(f"unknown format '{name}'", suggest(name, WRITERS))
    return WRITERS[name.lower()]
