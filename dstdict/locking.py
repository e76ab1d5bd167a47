"""Turns at a file that the review page and a build may both be updating."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock

from dstdict.cache import cache_folder, fingerprint
from dstdict.files import StrPath

log = logging.getLogger(__name__)


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """The lock lies in the cache, not among the user's files."""
    name = fingerprint(os.path.realpath(path))
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(cache_folder() / "locks" / name))
        except OSError:
            log.warning(
                "Without a cache, %s is not locked: let one command write it at a time.", path
            )
        yield
