"""The files of a folder, a zip or a tar archive, read in memory. Nothing is unpacked to disk."""

import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import IO, Any

from dstdict.errors import InputError
from dstdict.storage.files import MAX_TEXT_BYTES, UNPACKING_ERRORS, cannot_read, content_suffix
from dstdict.storage.folders import walk

Opener = Callable[[], AbstractContextManager[IO[Any]]]


def is_tree(path: Path) -> bool:
    return (
        path.is_dir() or path.suffix.lower() in (".zip", ".tgz") or content_suffix(path) == ".tar"
    )


def members(path: Path, wanted: Callable[[str], bool], limit: int) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each `wanted` file. Past `limit` bytes in all, refuse."""
    total = 0
    try:
        for name, size, open_member in _listing(path):
            if "__MACOSX" in name or name.rpartition("/")[2].startswith("._") or not wanted(name):
                continue
            if re.search(r"^(/|[a-zA-Z]:)|(^|/)\.\.(/|$)", name):
                raise InputError("would unpack outside its folder", "Pack it again.", path, name)
            total += size
            if size > MAX_TEXT_BYTES or total > limit:
                sizes = f"{limit >> 20:,} MB, or {MAX_TEXT_BYTES >> 20} MB a file"
                raise InputError(f"unpacks past the limit of {sizes}", "Split it.", path, name)
            with open_member() as file:
                yield name, file.read(size)
    except (*UNPACKING_ERRORS, tarfile.TarError, RuntimeError) as error:
        remedy = "It may be cut short or encrypted: download or pack it again."
        raise InputError(f"cannot be unpacked ({error})", remedy, path) from error
    except OSError as error:
        raise cannot_read(path, error) from error


def member_names(path: Path) -> list[str]:
    """List the names of all the files, without reading any."""
    return [name for name, _, _ in _listing(path)]


def _listing(path: Path) -> Iterator[tuple[str, int, Opener]]:
    if path.is_dir():
        for name, file in walk(path, skip=lambda name: name.endswith(".git")):
            yield name, file.stat().st_size, partial(open, file, "rb")
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            for info in archive.infolist():
                if not info.is_dir():
                    name = info.filename.replace("\\", "/")
                    yield name, info.file_size, partial(archive.open, info)
    else:
        with tarfile.open(path, "r|*") as tar:
            for member in tar:
                if member.isfile() and (content := tar.extractfile(member)):
                    yield member.name.removeprefix("./"), member.size, content.__enter__
