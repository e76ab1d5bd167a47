"""Flags laid over a recipe's settings."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from dstdict.storage.documents import Document, read_document
from dstdict.storage.files import StrPath
from dstdict.storage.schema import Schema

S = TypeVar("S", bound=Schema)
Flags = dict[str, Any]

# `--seed` leaves the tracker's other settings alone. Any other flag replaces its setting whole.
_MERGED_SECTIONS = ("tracker", "counter_fitting", "chat", "fit", "sme", "classifier")


def read_settings(path: Path, schema: type[S], data: StrPath | None, flags: Flags) -> S:
    return overridden(read_document(path), schema, data, flags)


def overridden(recipe: Document, schema: type[S], data: StrPath | None, flags: Flags) -> S:
    """Validate a recipe with the flags laid over it. A flag that is None was not given."""
    given = _checked(flags, schema, data)
    if isinstance(settings := recipe.data, dict):
        for name in _MERGED_SECTIONS:
            if name in given and isinstance(settings.get(name), dict):
                given[name] = settings[name] | given[name]
        recipe = replace(recipe, data=settings | given)
    return recipe.validate(schema, _folders(recipe.path.parent if recipe.path else Path(), data))


def data_folder(data: StrPath | None) -> Path | None:
    folder = data or os.environ.get("DSTDICT_DATA")
    return Path(folder) if folder else None


def _folders(first: Path, data: StrPath | None) -> list[Path]:
    return [folder for folder in (first, data_folder(data)) if folder]


def _checked(flags: Flags, schema: type[Schema], data: StrPath | None) -> Flags:
    """Validate the flags alone, so that no error blames the recipe and no path starts from it."""
    given = {
        n: os.fspath(v) if isinstance(v, Path) else v for n, v in flags.items() if v is not None
    }
    # An endpoint's address may come from a flag, and its model from the recipe.
    partial = {"chat": given.pop("chat")} if isinstance(given.get("chat"), dict) else {}
    whole = Document(given).validate(schema, _folders(Path(), data))
    return whole.model_dump(exclude_unset=True) | partial
