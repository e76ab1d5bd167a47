"""The file of answers that the server declined or chose only by meaning, which `gaps` reads."""

import json
import logging
from pathlib import Path

from dstdict.errors import InputError
from dstdict.model.masking import masked
from dstdict.resolving.resolution import Resolution
from dstdict.storage.files import cannot_write
from dstdict.storage.overwriting import is_vacant, opening_with

log = logging.getLogger(__name__)


def check_misses_file(path: Path) -> None:
    """Refuse, before serving, a file of another kind and one that cannot be written."""
    if not is_vacant(path) and not opening_with(rb'\A\{"text": ')(path):
        raise InputError("exists, and was not written by --misses", "Name another path.", path)
    try:
        _append(path, "")
    except OSError as error:
        raise cannot_write(path, error) from error


def note_if_missed(found: Resolution, path: Path) -> None:
    """A full disk must not fail the request, so that is only a warning."""
    if found.how in (None, "meaning") and found.text.strip():
        miss = {"text": masked(found.text), "slot": found.slot, "value": found.value}
        try:
            _append(path, json.dumps(miss, ensure_ascii=False) + "\n")
        except OSError as error:
            log.warning("%s", cannot_write(path, error))


def _append(path: Path, line: str) -> None:
    """One write keeps workers' lines whole, and opening it each time lets the file be rotated."""
    with path.open("ab", buffering=0) as file:
        file.write(line.encode(errors="replace"))
