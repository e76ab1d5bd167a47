"""A project's files, from a folder, a zip or a single file."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Literal, Self

from dstdict.errors import InputError
from dstdict.platforms.projects.file import SYNTAXES, File, Node, Syntax
from dstdict.storage.archives import members
from dstdict.storage.files import COMPRESSORS, read_bytes

MAX_PROJECT_BYTES = 256 * 2**20  # A project is held in memory, so a zip bomb must be refused.
_NOT_THE_BOTS_OWN = {"node_modules", "site-packages", "venv", "__pycache__"}


@dataclass
class Project:
    path: Path
    container: Literal["file", "folder", "zip"]
    files: list[File]
    created: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def open(cls, path: Path) -> Self:
        is_folder = path.is_dir()
        if not is_folder and path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
            name = path.stem if path.suffix.lower() in COMPRESSORS else path.name
            return cls(path, "file", [File(name, read_bytes(path), path)])
        found = members(path, _may_hold_lists, MAX_PROJECT_BYTES)
        files = [File(name, content, path / name) for name, content in sorted(found) if content]
        return cls(path, "folder" if is_folder else "zip", files)

    def with_neighbours(self, paths: list[Path]) -> Self:
        """Add other files of its folder to a single file. Such a project is only for reading."""
        names = (path.relative_to(self.path.parent).as_posix() for path in paths)
        more = [File(name, read_bytes(p), p) for name, p in zip(names, paths, strict=True)]
        return replace(self, files=self.files + more)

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
            raise InputError("is in the way of a new list", "Rename the slot.", self.path / name)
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
    path = PurePosixPath(name)
    is_foreign = any(part.startswith(".") or part in _NOT_THE_BOTS_OWN for part in path.parts)
    return path.suffix.lower() in SYNTAXES and not is_foreign
