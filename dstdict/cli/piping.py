"""`-o -`, which sends a command's file to standard output."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from dstdict.errors import InputError

P = TypeVar("P", Path, Path | None)


def is_piped(output: Path | None) -> bool:
    return str(output) == "-"


@contextmanager
def piping(output: P, suffix: str) -> Iterator[P]:
    """Yield the path to write. For `-` that is a temporary file, which is printed afterwards.

    Meanwhile the command prints to standard error, so that the pipe gets only the file.
    """
    if not is_piped(output):
        yield output
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, f"output{suffix}")
        with redirect_stdout(sys.stderr):
            yield path
        if path.is_dir():
            raise InputError("this output is several files", "Name a folder or a .zip after -o.")
        if path.exists():
            with path.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)


def refuse_piping(output: Path) -> None:
    if is_piped(output):
        raise InputError("this output is several files", "Name a folder after -o.")
