"""Writing a merged project: in place, or as a copy that replaces only an earlier, unedited copy.

A copy looks like any bot, so a small hidden file beside it records the hashes of what we wrote.
"""

import json
import logging
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from dstdict.errors import InputError, some_of
from dstdict.platforms.projects.clutter import is_hidden, is_of_tools, is_secret, is_trained_model
from dstdict.platforms.projects.project import MAX_PROJECT_BYTES, Project
from dstdict.platforms.projects.saving import (
    Contents,
    edit_in_place,
    is_zip,
    save_zip,
    staging,
    write_into,
)
from dstdict.storage.archives import members
from dstdict.storage.cache import recall
from dstdict.storage.documents import read_document
from dstdict.storage.files import MAX_TEXT_BYTES, digest_of_bytes, read_bytes, write_text, writing
from dstdict.storage.folders import walk
from dstdict.storage.overwriting import is_vacant, refusal

log = logging.getLogger(__name__)

Record = dict[str, list[str]]
"""For each file of a copy, the hashes that are ours. An interrupted merge leaves either of two."""
Files = Mapping[str, bytes | Path]

_MERGE_INTO_IT = "To add to it, name it after --into too."
_NEVER_EDITED = 2**20  # bytes; a larger model is only ever replaced, so two folders may share it
_THE_FILE = ""  # This names the content of a project that is a single file.


def is_in_place(project: Path, output: Path) -> bool:
    return output.resolve() == project.resolve()


def save_in_place(project: Project, changes: Contents) -> None:
    if not changes:
        return
    if project.container == "folder":
        edit_in_place(project.path, changes, {str(f.name): f.content for f in project.files})
    elif project.container == "zip":
        everything = dict(members(project.path, lambda _: True, MAX_PROJECT_BYTES))
        save_zip(everything | dict(changes), project.path, modes_of=project.path)
    else:
        with writing(project.path) as file:
            file.write(*changes.values())


def save_copy(
    project: Project, changes: Contents, output: Path, phrases: Iterable[str], force: bool
) -> None:
    """Write the whole project with `changes` made. `phrases` are all that the dictionary has."""
    if output.resolve().is_relative_to(project.path.resolve()):
        raise InputError("lies inside the project", "Write the copy beside it.", output)
    is_file = project.container == "file"
    is_folder = not is_file and not is_zip(output)
    original = {_THE_FILE: project.files[0].content} if is_file else _files(project.path, is_folder)
    coming = {**original, **{_THE_FILE if is_file else n: c for n, c in changes.items()}}
    record_path = output.resolve().with_name(f".{output.resolve().name}.dstdict.json")
    record = _read_record(record_path)
    present = _present(output, is_file, force)
    hashes = {name: _hash(content) for name, content in present.items()}
    ours = {name: [_hash(content)] for name, content in coming.items()}
    known = {n for n in present if hashes[n] in (*record.get(n, ()), *ours.get(n, ()))}
    known |= {n for n in present if n in original and hashes[n] == _hash(original[n])}
    if not record:
        # Earlier releases kept their record in the cache, and put the whole folder into a zip.
        cached = json.loads(recall("copies", str(output.resolve())) or "[]")
        known |= {n for n in present if hashes[n] in cached and n in coming}
        known |= {
            n for n in present if n not in coming and not is_folder and (project.path / n).is_file()
        }
        known |= _made_by_a_merge(present.keys() - known, present, original, coming, phrases)
    if not force:
        _refuse_losses(
            present.keys() - known, coming, output, keeps_others=is_folder, record=record
        )
    stale = [name for name in known if name not in coming]
    record_text = json.dumps(
        ours | {n: [*ours.get(n, ()), hashes[n]] for n in known}, sort_keys=True
    )
    if is_folder:
        with staging(output) as staged:
            _fill(staged, coming, project.path if is_vacant(output) else None)
            write_text(record_path, record_text)
        for name in stale:
            (output / name).unlink()
        return
    write_text(record_path, record_text)
    if is_file:
        with writing(output) as file:
            file.write(_content(coming[_THE_FILE]))
    else:
        contents = {name: _content(content) for name, content in coming.items()}
        save_zip(contents, output, modes_of=project.path)


def _files(path: Path, for_a_folder: bool) -> Files:
    """List the files of a folder or a zip that belong in a copy, but for the bulk."""

    def is_wanted(name: str) -> bool:
        return not (
            is_of_tools(name) or is_trained_model(name) or (is_secret(name) and not for_a_folder)
        )

    if not path.is_dir():
        return dict(members(path, is_wanted, MAX_PROJECT_BYTES))
    found = {n: file for n, file in walk(path, is_of_tools) if is_wanted(n)}
    large = [name for name, file in found.items() if file.stat().st_size > MAX_TEXT_BYTES]
    if large and not for_a_folder:
        log.warning("Left out of the zip, as they are so large: %s.", some_of(large))
    return {name: file for name, file in found.items() if name not in large}


def _present(output: Path, is_file: bool, force: bool) -> Files:
    if is_vacant(output):
        return {}
    try:
        if output.is_dir():
            return _files(output, for_a_folder=True)
        if is_file:
            return {_THE_FILE: read_bytes(output)}
        return dict(members(output, lambda _: True, MAX_PROJECT_BYTES))
    except InputError as error:
        if force:
            return {}
        raise refusal("exists, and is not a copy of this bot", output, _MERGE_INTO_IT) from error


def _read_record(path: Path) -> Record:
    with suppress(InputError):
        return read_document(path).validate(Record)
    return {}


def _made_by_a_merge(
    names: Iterable[str], present: Files, original: Files, coming: Files, phrases: Iterable[str]
) -> set[str]:
    """With no record, find the files that are the bot's own plus words that we could add."""
    addable, found = _words(" ".join(phrases).encode()), set()
    for name in filter(coming.__contains__, names):
        now, at_first = _words(_content(present[name])), _words(_content(original.get(name, b"")))
        has_lists = isinstance(coming[name], bytes) and coming[name] is not original.get(name)
        # The bot itself may have gained a few words in its lists since that merge.
        is_from_the_bot = at_first < now or (has_lists and 2 * len(at_first & now) > len(at_first))
        if is_from_the_bot and now <= addable | _words(_content(coming[name])):
            found.add(name)
    return found


def _words(content: bytes) -> set[str]:
    return set(re.findall(r"\w+", content.decode(errors="replace").lower()))


def _refuse_losses(
    unknown: Iterable[str], coming: Files, output: Path, keeps_others: bool, record: Record
) -> None:
    """Refuse to replace what we did not write. A recorded copy may gain files, such as a model."""
    edited = sorted(name for name in unknown if name in coming)
    others = sorted(name for name in unknown if name not in coming)
    if keeps_others:
        others = [] if record else [name for name in others if not is_hidden(name)]
    if others:
        raise refusal(f"already holds other files: {some_of(others)}", output, _MERGE_INTO_IT)
    if edited == [_THE_FILE]:
        raise refusal("exists, and is not an unedited copy of this bot", output, _MERGE_INTO_IT)
    if edited:
        raise refusal(f"has changes of its own, in {some_of(edited)}", output, _MERGE_INTO_IT)


def _fill(staged: Path, coming: Files, with_bulk_of: Path | None) -> None:
    """Write the copy. Links become plain files, so that editing the copy leaves the bot alone."""
    write_into(staged, {n: content for n, content in coming.items() if isinstance(content, bytes)})
    files = {name: file for name, file in coming.items() if isinstance(file, Path)}
    if with_bulk_of and with_bulk_of.is_dir():
        # A new copy also gets the history and the models, but no environment.
        everything = walk(with_bulk_of, lambda name: is_of_tools(name) and not is_secret(name))
        files |= {name: file for name, file in everything if name not in coming}
    for name, file in files.items():
        (staged / name).parent.mkdir(parents=True, exist_ok=True)
        is_large = file.stat().st_size > _NEVER_EDITED and not is_secret(name)
        if name not in coming and (is_large or ".git/objects/" in name):
            with suppress(OSError):  # Where no link can be made, the file is copied.
                os.link(file, staged / name)
                continue
        shutil.copyfile(file, staged / name)
        (staged / name).chmod(file.stat().st_mode | 0o600)


def _content(file: bytes | Path) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def _hash(file: bytes | Path) -> str:
    return digest_of_bytes(_content(file))
