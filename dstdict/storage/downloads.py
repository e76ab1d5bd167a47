"""Public data from its publishers, each file checked against the hash in `downloads.json`."""

import errno
import hashlib
import json
import shutil
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from dstdict.errors import InputError, MissingResourceError, suggest
from dstdict.progress import track
from dstdict.storage.files import cannot_write, check_folder, reading, writing

_CHALLENGE = (
    "Download it from https://github.com/matthen/dstc, and name its archives under `corpus`."
)
_NOT_PINNED = {"dstc2": _CHALLENGE, "dstc3": _CHALLENGE}


@dataclass(frozen=True)
class Download:
    """`files` maps a place in the data folder to a path below `url` and its SHA-256."""

    what: str
    url: str
    files: dict[str, list[str]]


def catalogue() -> dict[str, Download]:
    listed = json.loads(files(__package__).joinpath("downloads.json").read_bytes())
    return {name: Download(**fields) for name, fields in listed.items()}


def how_to_supply(missing: Path) -> str:
    """Return the remedy for a missing file. It names the download that has it, if any does."""
    remedy = "Correct the path, or name the data folder with --data or DSTDICT_DATA."
    for name, download in catalogue().items():
        if any(missing.match(place) for place in download.files):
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
    for place, (remote, sha256) in track(download.files.items(), "Fetching"):
        target = folder / place
        if not target.exists():
            _retrieve(base + remote, sha256, target)
            continue
        with reading(target) if _is_packed_here(target) else target.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != sha256:  # type: ignore[call-overload]
                raise InputError("is not the published file", "Move it away.", target)
    return [folder / place for place in download.files]


def _is_packed_here(path: Path) -> bool:
    """True if we pack the file ourselves, as we do bulky JSON. Its hash is of the unpacked form."""
    return path.suffix == ".xz"


def _retrieve(url: str, sha256: str, target: Path) -> None:
    import pooch

    check_folder(target.parent)
    target.parent.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel("ERROR")
    with TemporaryDirectory(prefix=".fetch-", dir=target.parent) as scratch:
        try:
            fetched = pooch.retrieve(url, f"sha256:{sha256}", "file", scratch)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise cannot_write(target, error) from error
            problem = f"could not be downloaded ({type(error).__name__})"
            raise MissingResourceError(problem, "Check the network, and try again.", url) from error
        except ValueError as error:
            problem = "did not give the pinned file, so nothing was kept"
            raise MissingResourceError(problem, "Check the address, and try again.", url) from error
        with (
            open(fetched, "rb") as downloaded,
            writing(target, as_it_is=not _is_packed_here(target)) as file,
        ):
            shutil.copyfileobj(downloaded, file)
