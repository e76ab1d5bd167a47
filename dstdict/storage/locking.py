"""Turns at a file that the review page and a build may both be updating."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from dstdict.storage.cache import taking_turns
from dstdict.storage.files import StrPath

log = logging.getLogger(__name__)


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """The lock lies in the cache, not among the user's files."""
    with taking_turns(os.path.realpath(path)) as is_locked:
        if not is_locked:
            log.warning("Without a cache, %s is not locked: run one command on it at a time.", path)
        yield
