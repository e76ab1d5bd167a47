"""Progress on stderr: a bar on a terminal, and elsewhere a plain line now and then.

A step shows nothing until it has run for a while, so a quick command stays quiet.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

_QUIET_SECONDS = 2.0
_SECONDS_A_LINE = 15.0
_SECONDS_A_BAR = 0.1

Show = Callable[[int], None]


def show_progress(
    items: Iterable[Any], description: str, total: int | None, size: Callable[[Any], int]
) -> Iterator[Any]:
    is_terminal = sys.stderr.isatty()
    display, pause = (_bar, _SECONDS_A_BAR) if is_terminal else (_lines, _SECONDS_A_LINE)
    done, due = 0, monotonic() + _QUIET_SECONDS
    show: Show | None = None
    with ExitStack() as shown:
        for item in items:
            if (now := monotonic()) >= due:
                show = show or shown.enter_context(display(description, total))
                show(done)
                due = now + pause
            yield item
            done += size(item)


def _count(done: int, total: int | None) -> str:
    return f"{done:,} of {total:,}" if total and done <= total else f"{done:,} so far"


@contextmanager
def _lines(description: str, total: int | None) -> Iterator[Show]:
    yield lambda done: print(f"{description}: {_count(done, total)}", file=sys.stderr, flush=True)


@contextmanager
def _bar(description: str, total: int | None) -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeRemainingColumn(),
    )
    # Results must stay on stdout, wherever it leads.
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(description, total=total, count="")
        yield lambda done: progress.update(task, completed=done, count=_count(done, total))
