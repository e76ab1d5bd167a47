"""Walking a user's folder as their own tools see it, through symbolic links."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from dstdict.storage.files import cannot_read


def walk(folder: Path, skip: Callable[[str], bool]) -> Iterator[tuple[str, Path]]:
    """Yield each plain file's name within `folder`, and its path, in order.

    A folder whose name `skip` is true of is not even listed. A link that leads back to a folder
    around it is not followed.
    """

    def below(inner: Path, name: PurePosixPath, around: set[str]) -> Iterator[tuple[str, Path]]:
        if (real := os.path.realpath(inner)) in around:
            return
        try:
            paths = sorted(inner.iterdir())
        except OSError as error:
            raise cannot_read(inner, error) from error
        for path in paths:
            if path.is_file():
                yield str(name / path.name), path
            elif path.is_dir() and not skip(str(name / path.name)):
                yield from below(path, name / path.name, around | {real})

    return below(folder, PurePosixPath(), set(map(str, folder.resolve().parents)))
