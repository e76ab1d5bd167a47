"""Writing many files as a folder or a zip. All are written in full before any is replaced."""

import json
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory

from dstdict.errors import InputError
from dstdict.storage.documents import read_document
from dstdict.storage.files import (
    cannot_write,
    check_folder,
    digest,
    move_over,
    read_bytes,
    writing,
    zip_entry,
)
from dstdict.storage.folders import walk

Contents = Mapping[str, bytes]

# An edit in place waits here until every file is replaced, so that the next merge can finish it.
_PENDING = ".dstdict-pending"


def is_zip(output: Path) -> bool:
    return output.suffix.lower() == ".zip"


def save_files(contents: Contents, output: Path) -> None:
    if is_zip(output):
        save_zip(contents, output)
    else:
        with staging(output) as staged:
            write_into(staged, contents)


def save_zip(contents: Contents, output: Path, modes_of: Path | None = None) -> None:
    """Write a zip. A file that the zip `modes_of` has too stays executable, or stays a link."""
    modes = {}
    if modes_of and zipfile.is_zipfile(modes_of):
        with zipfile.ZipFile(modes_of) as original:
            modes = {info.filename: info.external_attr for info in original.infolist()}
    with writing(output, as_it_is=True) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in contents.items():
            entry = zip_entry(name)
            if modes.get(name, 0) >> 16:  # A zip from Windows has no Unix modes.
                entry.external_attr = modes[name]
            archive.writestr(entry, content)


def write_into(folder: Path, contents: Contents) -> None:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@contextmanager
def staging(output: Path) -> Iterator[Path]:
    """Yield an empty folder beside `output`, and afterwards move its files into `output`."""
    check_folder(output)
    target = output.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".tmp", ".dstdict-", target.parent) as temporary:
            (staged := Path(temporary, "new")).mkdir()
            yield staged
            if target.exists():
                _move_files(staged, target, lambda name: True)
            else:
                staged.rename(target)
    except OSError as error:
        raise cannot_write(output, error) from error


def _move_files(staged: Path, target: Path, is_wanted: Callable[[str], bool]) -> None:
    for name, file in list(walk(staged, skip=lambda name: (staged / name).is_symlink())):
        if is_wanted(name) and not file.is_symlink():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            move_over(file, target / name)


def edit_in_place(folder: Path, changes: Contents, originals: Contents) -> None:
    """Replace some of a folder's files, unless one has changed since it was read as `originals`."""
    check_folder(folder)
    for name in changes:
        if (read_bytes(folder / name) if (folder / name).exists() else b"") != originals.get(
            name, b""
        ):
            remedy = "Nothing was written. Run the merge again."
            raise InputError("was changed while this merge ran", remedy, folder / name)
    before = json.dumps({name: _digest(folder / name) for name in changes})
    with staging(folder / _PENDING) as staged:
        write_into(staged / "new", changes)
        write_into(staged, {"before.json": before.encode()})
    finish_pending_edit(folder)


def finish_pending_edit(folder: Path) -> None:
    """Move an edit's files into place. A file that someone has changed meanwhile is left alone."""
    if not (pending := folder / _PENDING).is_dir() or pending.is_symlink():
        return
    try:
        if (pending / "before.json").exists() and (pending / "new").is_dir():
            before = read_document(pending / "before.json").validate(dict[str, str])
            _move_files(pending / "new", folder, lambda n: before.get(n) == _digest(folder / n))
        rmtree(pending)
    except OSError as error:
        raise cannot_write(folder, error) from error


def _digest(path: Path) -> str:
    return digest(path) if os.path.isfile(path) else ""
