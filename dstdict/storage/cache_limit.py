"""What the cache folder holds, and keeping it within its size."""

import hashlib
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dstdict.errors import InputError

CHECKSUM_BYTES = 32  # An entry starts with the SHA-256 of the rest.
_DEFAULT_GIGABYTES = 5
_ENTRIES = "*/" + "[0-9a-f]" * 16
_LEFT_FULL = 0.9  # Pruning frees a tenth, so that the next entry need not prune again.
_LAST_TO_GO = "chat"  # These answers were paid for, and asking again may give others.

# Each folder's size, as this process last saw it. Listing it for every entry would be quadratic.
_sizes: dict[Path, int] = {}


@dataclass(frozen=True)
class Entry:
    path: Path
    size: int
    last_used: float

    @property
    def kind(self) -> str:
        return self.path.parent.name


def size_limit() -> int:
    """Return the most bytes that the cache may hold."""
    text = os.environ.get("DSTDICT_CACHE_GB") or _DEFAULT_GIGABYTES
    with suppress(ValueError):
        if 0 <= (size := float(text) * 1e9) < math.inf:
            return round(size)
    raise InputError(f"DSTDICT_CACHE_GB is '{text}'", "Set it to a number, such as 2 or 0.5.")


def entries(folder: Path) -> Iterator[Entry]:
    for path in folder.glob(_ENTRIES):
        with suppress(OSError):  # Another process may have removed it.
            if (found := path.stat()).st_size >= CHECKSUM_BYTES and path.is_file():
                yield Entry(path, found.st_size, found.st_mtime)


def make_room(folder: Path, size: int, limit: int) -> None:
    """Remove the least recently used entries, if `size` more bytes would pass the limit."""
    if folder not in _sizes or _sizes[folder] + size > limit:
        held = sorted(entries(folder), key=lambda e: (e.kind == _LAST_TO_GO, e.last_used))
        total = sum(entry.size for entry in held)
        for entry in held if total + size > limit else ():
            total -= remove([entry])
            if total + size <= _LEFT_FULL * limit:
                break
        _sizes[folder] = total
    _sizes[folder] += size


def remove(unwanted: Iterable[Entry]) -> int:
    """Remove entries, and return the bytes freed.

    DSTDICT_CACHE may name a folder that has other files. So only a file with our checksum goes.
    """
    freed = 0
    for entry in unwanted:
        with suppress(OSError):
            with entry.path.open("rb") as file:
                is_ours = file.read(CHECKSUM_BYTES) == hashlib.file_digest(file, "sha256").digest()
            if is_ours:
                entry.path.unlink()
                freed += entry.size
    return freed
