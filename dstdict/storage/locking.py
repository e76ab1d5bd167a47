"""A lock on a dictionary, which the review page and a build may both want to update."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from dstdict.storage.cache import taking_turns
from dstdict.storage.files import StrPath

log = logging.getLogger(__name__)


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Hold the lock on `path`. It lies in the cache, so that the user's folder gets no litter."""
    with taking_turns(os.path.realpath(path)) as is_locked:
        if not is_locked:
            log.warning("Without a cache, %s is not locked: run one command on it at a time.", path)
        yield
