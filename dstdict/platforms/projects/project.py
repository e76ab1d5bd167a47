"""A project's files, from a folder, a zip or a single file."""

import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any, Literal, Self, TypeVar

from dstdict.errors import InputError
from dstdict.platforms.projects.clutter import is_hidden, is_of_tools, is_trained_model
from dstdict.platforms.projects.file import SYNTAXES, File, Node, Syntax
from dstdict.storage.archives import member_names, members
from dstdict.storage.files import COMPRESSORS, MAX_TEXT_BYTES, read_bytes
from dstdict.storage.folders import walk
from dstdict.storage.workbooks import is_workbook, workbook_as_csv

T = TypeVar("T")

MAX_PROJECT_BYTES = 256 * 2**20  # A project is held in memory, so a zip bomb must be refused.


@dataclass
class Project:
    path: Path
    container: Literal["file", "folder", "zip"]
    files: list[File]
    created: dict[str, bytes] = field(default_factory=dict)
    too_large: list[str] = field(default_factory=list)  # These files of a folder were not read.
    names: list[str] = field(default_factory=list)  # A folder or zip has these, read or not.
    _known: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def open(cls, path: Path) -> Self:
        if path.is_dir():
            return cls._of_folder(path)
        if is_workbook(path):
            return cls(
                path, "file", [File(f"{path.stem}.csv", workbook_as_csv(path).encode(), path)]
            )
        if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
            name = path.stem if path.suffix.lower() in COMPRESSORS else path.name
            return cls(path, "file", [File(name, read_bytes(path), path)])
        found = members(path, _may_hold_lists, MAX_PROJECT_BYTES)
        files = [File(name, content, path / name) for name, content in sorted(found) if content]
        return cls(path, "zip", files, names=member_names(path))

    @classmethod
    def _of_folder(cls, path: Path) -> Self:
        found = dict(walk(path, skip=lambda name: is_hidden(name) or is_of_tools(name)))
        sizes = {name: found[name].stat().st_size for name in found if _may_hold_lists(name)}
        too_large = [name for name in sizes if sizes[name] > MAX_TEXT_BYTES]
        names = sorted(name for name in sizes if 0 < sizes[name] <= MAX_TEXT_BYTES)
        if sum(sizes[name] for name in names) > MAX_PROJECT_BYTES:
            problem = f"has JSON, YAML and CSV past the limit of {MAX_PROJECT_BYTES >> 20} MB"
            raise InputError(problem, "Name the folder that has only the bot.", path)
        files = [File(name, read_bytes(path / name), path / name) for name in names]
        return cls(path, "folder", files, too_large=too_large, names=sorted(found))

    def with_neighbours(self, paths: list[Path]) -> Self:
        """Add other files of its folder to a single file. Such a project is only for reading."""
        names = (path.relative_to(self.path.parent).as_posix() for path in paths)
        more = [File(name, read_bytes(p), p) for name, p in zip(names, paths, strict=True)]
        return replace(self, files=self.files + more)

    def once(self, read: Callable[["Project"], T]) -> T:
        """Return `read(self)`, which is worked out only once. Planned edits change no content."""
        if read not in self._known:
            self._known[read] = read(self)
        return self._known[read]

    def mentioning(self, words: tuple[str, ...], *syntaxes: Syntax) -> list[File]:
        """List the files that have one of `words`. No other is parsed, so it may be broken."""
        return [
            file
            for file in self.files
            if file.syntax in syntaxes and any(word in file.text for word in words)
        ]

    def search(self, *keys: str) -> Iterator[Node]:
        """Yield the JSON objects that have all of `keys`."""
        for file in self.mentioning((f'"{keys[0]}"',), "json"):
            yield from file.root.search(*keys)

    def named(self, name: PurePosixPath) -> File | None:
        return next((file for file in self.files if file.name == name), None)

    def create(self, name: PurePosixPath, text: str) -> None:
        if self.named(name):
            raise InputError(
                "already exists, and a new list needs its name",
                "Rename the slot.",
                self.path / name,
            )
        self.created[str(name)] = text.encode()

    def changes(self) -> dict[str, bytes]:
        edited = {str(file.name): file.edited() for file in self.files}
        return {name: content for name, content in edited.items() if content} | self.created

    def with_changes(self, changes: dict[str, bytes]) -> Self:
        kept = [file for file in self.files if str(file.name) not in changes]
        single = self.container == "file"
        new = [File(n, c, self.path if single else self.path / n) for n, c in changes.items()]
        return type(self)(self.path, self.container, sorted(kept + new, key=lambda f: f.name))


def _may_hold_lists(name: str) -> bool:
    is_clutter = is_hidden(name) or is_of_tools(name) or is_trained_model(name)
    return PurePosixPath(name).suffix.lower() in SYNTAXES and not is_clutter
