"""A lock on a user's file or folder, which a build, a merge and the review page may all update."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import gettempdir

from dstdict.storage.cache import fingerprint
from dstdict.storage.files import StrPath

log = logging.getLogger(__name__)


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Wait until no other process works on `path`, and keep them waiting meanwhile.

    The lock is on the folder around it, which stays when the file is replaced. That needs no cache,
    and leaves no litter. So do not nest two locks.
    """
    folder = Path(os.path.realpath(path)).parent
    with ExitStack() as held:
        try:
            _lock(next(filter(Path.is_dir, (folder, *folder.parents))), held)
        except OSError:
            log.warning("%s cannot be locked here, so run one command on it at a time.", path)
        yield


def _lock(folder: Path, held: ExitStack) -> None:
    if sys.platform == "win32":  # Windows cannot lock a folder.
        from filelock import FileLock

        held.enter_context(FileLock(Path(gettempdir(), f"dstdict-{fingerprint(str(folder))}.lock")))
    else:
        import fcntl

        held.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        fcntl.flock(descriptor, fcntl.LOCK_EX)
