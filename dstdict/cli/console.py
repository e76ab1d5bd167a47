"""What every command shares: errors, warnings, progress and aligned text."""

import json
import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import typer
from typer.core import TyperGroup

from dstdict.cli.progress import show_progress
from dstdict.errors import DstdictError
from dstdict.progress import reporting_to

_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class ReportingGroup(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            with reporting_to(show_progress), _logging_to_stderr():
                super().invoke(ctx)
            sys.stdout.flush()
        except DstdictError as error:
            note(f"Error: {error}")
            raise typer.Exit(2) from error
        except BrokenPipeError:
            raise  # typer ends quietly
        except OSError as error:  # such as a full disk behind standard output
            note(f"Error: {error.filename or 'the output'}: {error.strerror or error}.")
            sys.stdout = None  # or Python would fail again as it flushes at exit
            raise typer.Exit(2) from error


class _Notes(logging.Handler):
    """Prints each message once, though a command may read a file several times."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            note(("Warning: " if record.levelno >= logging.WARNING else "") + message)


@contextmanager
def _logging_to_stderr() -> Iterator[None]:
    logger, handler = logging.getLogger("dstdict"), _Notes()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def _printable(text: str) -> str:
    """Users' text must not reach the terminal as escape sequences."""
    return _CONTROL_CHARACTER.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "") -> None:
    print(_printable(text))


def note(text: str) -> None:
    print(_printable(text), file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def say_table(rows: Sequence[Sequence[str]], align: str, indent: int = 0) -> None:
    """`align` has `<` or `>` for each column."""
    from rich.cells import cell_len  # Chinese and emoji take two columns

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            f"{cell:{side}{width + len(cell) - cell_len(cell)}}"
            for cell, side, width in zip(row, align, widths, strict=True)
        )
        say(" " * indent + "  ".join(cells).rstrip())
