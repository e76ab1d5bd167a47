"""Writing many files as a folder or a zip, whole or not at all."""

import json
import os
import shutil
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dstdict.errors import InputError, some_of
from dstdict.platforms.projects.project import MAX_PROJECT_BYTES, Project
from dstdict.storage.archives import members
from dstdict.storage.cache import recall, store
from dstdict.storage.files import cannot_write, check_folder, digest, writing, zip_entry

Contents = Mapping[str, bytes]


def save_files(contents: Contents, output: Path) -> None:
    if output.suffix.lower() == ".zip":
        _save_zip(contents, output)
    else:
        _save_folder(partial(_write_into, contents=contents), output)


def save_copy(project: Project, changes: Contents, output: Path) -> None:
    """Write the whole project with `changes` made. `output` may be the project itself."""
    original, target = project.path.resolve(), output.resolve()
    if project.container == "file":
        with writing(output) as file:
            file.write(next(iter(changes.values()), project.files[0].content))
    elif project.container == "folder" and target == original:
        _save_folder(partial(_write_into, contents=changes), output, in_place=True)
    elif target.is_relative_to(original):
        raise InputError("lies inside the project", "Write the copy beside it.", output)
    elif project.container == "folder" and output.suffix.lower() != ".zip":
        _save_folder(
            partial(_stage_copy, original=original, changes=changes, output=output), output
        )
    else:
        everything = dict(members(project.path, lambda _: True, MAX_PROJECT_BYTES))
        save_files(everything | dict(changes), output)


def _save_zip(contents: Contents, output: Path) -> None:
    with writing(output, as_it_is=True) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zip_entry(name), content)


def _write_into(folder: Path, contents: Contents) -> None:
    for name, content in contents.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.is_symlink():  # Writing through a link would change the original project.
            file.unlink()
        file.write_bytes(content)


def _stage_copy(staged: Path, original: Path, changes: Contents, output: Path) -> None:
    _copy_into(staged, original)
    _write_into(staged, changes)
    key, names = str(output.resolve()), sorted(_files_in(staged))
    coming, present = _digests(staged, names), _digests(output, names)
    ours = {*coming.values(), *json.loads(recall("copies", key) or "[]")}
    _refuse_edits({name: d for name, d in present.items() if d not in ours}, original, output)
    # An interrupted merge leaves some files of each.
    store("copies", key, json.dumps([*coming.values(), *present.values()]).encode())


def _copy_into(folder: Path, original: Path) -> None:
    shutil.copytree(
        original, folder, symlinks=True, dirs_exist_ok=True, copy_function=_copy_writable
    )
    for inner in (folder, *filter(lambda p: p.is_dir() and not p.is_symlink(), folder.rglob("*"))):
        inner.chmod(inner.stat().st_mode | 0o700)


def _refuse_edits(unknown: Mapping[Path, str], original: Path, output: Path) -> None:
    """Refuse to replace a file that is from neither the project nor a merge: it was edited."""
    originals = _digests(original, unknown)
    if edited := [name.as_posix() for name in unknown if unknown[name] != originals.get(name)]:
        remedy = "Name a new folder, or merge into this one by naming it after --into too."
        raise InputError(f"has changes of its own, in {some_of(edited)}", remedy, output)


def _digests(folder: Path, names: Iterable[Path]) -> dict[Path, str]:
    files = {name: folder / name for name in names}
    return {name: digest(f) for name, f in files.items() if f.is_file() and not f.is_symlink()}


def _copy_writable(original: str, target: str) -> None:
    shutil.copyfile(original, target)
    os.chmod(target, os.stat(original).st_mode | 0o600)


def _save_folder(fill: Callable[[Path], None], output: Path, in_place: bool = False) -> None:
    """Write the files beside the folder, and then move them in. Nothing in it is ever deleted."""
    check_folder(output)
    target = output.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".tmp", ".dstdict-", target if in_place else target.parent) as temp:
            staged = Path(temp, "new")
            staged.mkdir()
            fill(staged)
            if not target.exists():
                staged.rename(target)
                return
            names = _files_in(staged)
            if not in_place:
                _refuse_strangers(_files_in(target) - names, output)
            for name in sorted(names):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                if (target / name).is_file() and not (staged / name).is_symlink():
                    shutil.copymode(target / name, staged / name)
            for name in sorted(names):
                (staged / name).replace(target / name)
    except OSError as error:
        raise cannot_write(output, error) from error


def _files_in(folder: Path) -> set[Path]:
    return {p.relative_to(folder) for p in folder.rglob("*") if p.is_symlink() or not p.is_dir()}


def _refuse_strangers(names: Iterable[Path], output: Path) -> None:
    """Refuse a folder that holds other files, since it is no earlier result of this command."""
    if strangers := sorted(str(name) for name in names if not str(name).startswith(".")):
        remedy = "Name a new or empty folder. To add to this one, name it after --into too."
        raise InputError(f"already holds other files: {some_of(strangers)}", remedy, output)
