"""Long loops report through here. Nothing is shown unless a caller supplies a reporter."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Reporter = Callable[[Iterable[Any], str, int | None], Iterable[Any]]

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    reporter = _reporter.get()
    if reporter is None:
        return items
    return reporter(items, description, len(items) if isinstance(items, Sized) else total)


@contextmanager
def reporting_to(reporter: Reporter) -> Iterator[None]:
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)
