"""The one rule for outputs: a command replaces only an earlier output of its own kind."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dstdict.errors import DstdictError, InputError
from dstdict.storage.files import StrPath, reading

_OPENING = 2**20  # bytes; a file shows its kind within this, and may be gigabytes long


class Kind(NamedTuple):
    """A kind of output. `recognises` may raise a DstdictError for a file that it cannot read."""

    name: str
    recognises: Callable[[Path], bool]
    other_remedy: str = ""


def opening_with(pattern: bytes) -> Callable[[Path], bool]:
    """Make a test of whether a file's first bytes, once unpacked, hold a pattern."""

    def recognises(path: Path) -> bool:
        with reading(path) as file:
            return bool(re.search(pattern, file.read(_OPENING), re.DOTALL))

    return recognises


def guard_output(output: StrPath | None, kind: Kind, force: bool) -> None:
    """Refuse an output path that holds something of another kind. Call it before any work."""
    if output is None or force or is_vacant(path := Path(output)):
        return
    try:
        is_earlier_output = kind.recognises(path)
    except DstdictError:
        is_earlier_output = False
    if not is_earlier_output:
        state = "already holds other files" if path.is_dir() else "exists"
        article = "an" if kind.name[0] in "aeiou" else "a"
        raise refusal(f"{state}, and is not {article} {kind.name}", path, kind.other_remedy)


def refusal(problem: str, path: StrPath, other_remedy: str = "") -> InputError:
    remedy = f"It is left as it is. Name another path, or replace it with --force. {other_remedy}"
    return InputError(problem, remedy.strip(), path)


def is_vacant(path: Path) -> bool:
    """True if writing here can lose nothing: no file, an empty one, or only hidden files."""
    if os.path.isdir(path):
        return all(inner.name.startswith(".") for inner in path.iterdir())
    return not os.path.isfile(path) or not path.stat().st_size
