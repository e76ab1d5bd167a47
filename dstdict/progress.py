"""Long loops report through here. Nothing is shown unless a caller supplies a reporter."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
# A reporter is given the items, a description, the total if it is known, and each item's size.
Reporter = Callable[[Iterable[Any], str, int | None, Callable[[Any], int]], Iterable[Any]]

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


def track(
    items: Iterable[T],
    description: str,
    total: int | None = None,
    size: Callable[[T], int] = lambda item: 1,
) -> Iterable[T]:
    """Report on a loop. To count phrases and not their batches, give `size=len` and a `total`."""
    reporter = _reporter.get()
    if reporter is None:
        return items
    if total is None and isinstance(items, Sized):
        total = len(items)
    return reporter(items, description, total, size)


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)
