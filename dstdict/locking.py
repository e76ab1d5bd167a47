"""Turns at a file that the review page and a build may both be updating."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock

from dstdict.cache import cache_folder, fingerprint
from dstdict.files import StrPath


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """The lock lies in the cache, not among the user's files. Without a cache there is none."""
    with ExitStack() as stack:
        with suppress(OSError):
            name = fingerprint(os.path.realpath(path))
            stack.enter_context(FileLock(cache_folder() / "locks" / name))
        yield
