"""Settings that name files. A file is looked for beside the recipe, and then in the data folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, ValidationInfo

from dstdict.storage.documents import SchemaError
from dstdict.storage.downloads import how_to_supply
from dstdict.storage.schema import one_or_many


def locate(name: Path, folders: Sequence[Path]) -> Path | None:
    """Return the path of `name` in the first of `folders` that has it."""
    paths = (folder / name.expanduser() for folder in folders)
    try:
        return next((path for path in paths if path.exists()), None)
    except (OSError, RuntimeError):
        return None


def search_folders(info: ValidationInfo) -> Sequence[Path]:
    """List the folders that the validation was given for relative paths, or the working folder."""
    return info.context or [Path()]


def _find(name: Path, info: ValidationInfo) -> Path:
    folders = search_folders(info)
    if path := locate(name, folders):
        return path.absolute()
    looked = "" if name.is_absolute() else " in " + " or ".join(f"{f}/" for f in folders)
    raise SchemaError(f"'{name}' was not found{looked}", how_to_supply(name))


def _expect(name: Path, info: ValidationInfo) -> Path:
    folders = search_folders(info)
    return (locate(name, folders) or folders[-1] / name).absolute()


# Stored settings name a file without its folder, so that they are the same on every machine.
InputPath = Annotated[
    Path, AfterValidator(_find), PlainSerializer(lambda path: path.name, when_used="json")
]
InputPaths = Annotated[tuple[InputPath, ...], BeforeValidator(one_or_many)]
# These files may be missing. Only a command that reads one, such as `tune`, reports that.
ExpectedPaths = Annotated[
    tuple[Annotated[Path, AfterValidator(_expect)], ...], BeforeValidator(one_or_many)
]
