"""Results that are slow to make, kept in the user's cache folder under a hash of their inputs.

The folder is safe to delete. A damaged file is made again; an unwritable folder only costs time.
A file's time of change is its time of last use, by which `cache_limit.py` prunes the folder.
"""

import hashlib
import inspect
import json
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from platformdirs import user_cache_path

from dstdict.errors import InputError
from dstdict.storage.cache_limit import CHECKSUM_BYTES, make_room, size_limit
from dstdict.storage.files import digest, files_in, writing

T = TypeVar("T")
log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("DSTDICT_CACHE") or user_cache_path("dstdict"))


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def array_fingerprint(*arrays: Any) -> str:
    return fingerprint([(a.shape, hashlib.sha256(a.tobytes()).hexdigest()) for a in arrays])


@cache
def code_fingerprint(*code: ModuleType | Callable[..., object]) -> str:
    """Hash the code that makes a cached result, so that the result does not outlive a change to it.

    A function, a class or a module stands for its file, and a package for its whole folder. They
    are given as objects and not by name, so the hash follows code that moves to another file.
    With no argument, it covers all of dstdict.
    """
    parts: Sequence[Any] = code or [sys.modules["dstdict"]]
    paths = [Path(inspect.getfile(inspect.unwrap(part))) for part in parts]
    files = files_in(path.parent if path.stem == "__init__" else path for path in paths)
    return digest(*(file for file in files if file.parent.name != "__pycache__"))


def cached(
    name: str,
    key: object,
    make: Callable[[], T],
    dump: Callable[[T], bytes],
    load: Callable[[bytes], T],
) -> T:
    """Return what `make()` gave the last time for this `key`, or else call it and keep that."""
    if (content := recall(name, key)) is None:
        with _taking_turns(name, key):  # Another process may be making it.
            if (content := recall(name, key)) is None:
                result = make()
                store(name, key, dump(result))
                return result
    return load(content)


@contextmanager
def _taking_turns(*subject: object) -> Iterator[None]:
    """Let one process at a time work on `subject`. Without a lock, the work is only done twice."""
    from filelock import FileLock

    lock = FileLock(cache_folder() / "locks" / fingerprint(*subject))
    with suppress(OSError):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def recall(name: str, key: object) -> bytes | None:
    path = cache_folder() / name / fingerprint(key)
    with suppress(OSError), path.open("rb") as file:
        checksum, content = file.read(CHECKSUM_BYTES), file.read()
        if hashlib.sha256(content).digest() == checksum:
            with suppress(OSError):  # A read-only cache still serves.
                os.utime(path)
            return content
    return None


def store(name: str, key: object, content: bytes) -> None:
    path = cache_folder() / name / fingerprint(key)
    size, limit = CHECKSUM_BYTES + len(content), size_limit()
    if size > limit:
        if limit:
            log.warning("Not cached: one of the %s is larger than DSTDICT_CACHE_GB.", name)
        return
    make_room(cache_folder(), size, limit)
    try:
        with writing(path) as file:
            file.write(hashlib.sha256(content).digest())
            file.write(content)
    except InputError as error:
        log.warning("Not cached: %s %s. Set DSTDICT_CACHE to another folder.", path, error.problem)


def cached_json(name: str, key: object, make: Callable[[], Any]) -> Any:
    return cached(name, key, make, lambda data: json.dumps(data).encode(), json.loads)
