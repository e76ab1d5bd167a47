"""Public data from its publishers, each file checked against the hash in `downloads.json`."""

import errno
import hashlib
import io
import json
import shutil
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from dstdict.errors import InputError, MissingResourceError, suggest
from dstdict.progress import track
from dstdict.storage.files import cannot_write, check_folder, reading, writing

_CATALOGUES = ("downloads.json", "downloads-schema-guided.json")
_GIT = "git:"
_CHALLENGE = (
    "Download it from https://github.com/matthen/dstc, and name its archives under `corpus`."
)
_NOT_PINNED = {"dstc2": _CHALLENGE, "dstc3": _CHALLENGE}


@dataclass(frozen=True)
class Download:
    """`files` maps a place in the data folder to a path below `url` and its hash.

    That is its SHA-256, or `git:` and the hash that `git ls-tree` shows in the publisher's commit.
    """

    what: str
    url: str
    files: dict[str, list[str]]


def catalogue() -> dict[str, Download]:
    lists = (json.loads(files(__package__).joinpath(name).read_bytes()) for name in _CATALOGUES)
    return {name: Download(**fields) for listed in lists for name, fields in listed.items()}


def how_to_supply(missing: Path) -> str:
    """Return the remedy for a missing file. It names the download that has it, if any does."""
    remedy = "Correct the path, or name the data folder with --data or DSTDICT_DATA."
    for name, download in catalogue().items():
        if missing.name == name or any(missing.match(place) for place in download.files):
            return f"{remedy} `dstdict data fetch {name}` puts it there."
    return remedy


def download_named(name: str) -> Download:
    offered = catalogue()
    if name.lower() in _NOT_PINNED:
        raise InputError(f"no hash is pinned for '{name}'", _NOT_PINNED[name.lower()])
    if name.lower() not in offered:
        raise InputError(f"nothing is called '{name}'", suggest(name, offered))
    return offered[name.lower()]


def fetch(download: Download, folder: Path, mirror: str | None = None) -> list[Path]:
    """Download what `folder` lacks. A file that is there already is checked, and never replaced."""
    base = f"{mirror.rstrip('/')}/" if mirror else download.url
    for place, (remote, pin) in track(download.files.items(), "Fetching"):
        target = folder / place
        if not target.exists():
            _retrieve(base + remote, pin, target)
            continue
        with reading(target) if _is_packed_here(target) else target.open("rb") as file:
            if not _is_pinned(file, pin):
                raise InputError("is not the published file", "Move it away.", target)
    return [folder / place for place in download.files]


def _is_pinned(file: IO[bytes], pin: str) -> bool:
    start = hashlib.sha256()
    if pin.startswith(_GIT):
        start = hashlib.sha1(b"blob %d\0" % file.seek(0, io.SEEK_END))
        file.seek(0)
    digest = hashlib.file_digest(file, lambda: start)  # type: ignore[call-overload]
    return digest.hexdigest() == pin.removeprefix(_GIT)


def _is_packed_here(path: Path) -> bool:
    """True if we pack the file ourselves, as we do bulky JSON. Its hash is of the unpacked form."""
    return path.suffix == ".xz"


def _retrieve(url: str, pin: str, target: Path) -> None:
    import pooch

    check_folder(target.parent)
    target.parent.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel("ERROR")
    with TemporaryDirectory(prefix=".fetch-", dir=target.parent) as scratch:
        try:
            fetched = pooch.retrieve(url, None, "file", scratch)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise cannot_write(target, error) from error
            problem = f"could not be downloaded ({type(error).__name__})"
            raise MissingResourceError(problem, "Check the network, and try again.", url) from error
        except ValueError as error:
            raise _not_pinned(url) from error
        with open(fetched, "rb") as downloaded:
            if not _is_pinned(downloaded, pin):
                raise _not_pinned(url)
            downloaded.seek(0)
            with writing(target, as_it_is=not _is_packed_here(target)) as file:
                shutil.copyfileobj(downloaded, file)


def _not_pinned(url: str) -> MissingResourceError:
    problem = "did not give the pinned file, so nothing was kept"
    return MissingResourceError(problem, "Check the address, and try again.", url)
