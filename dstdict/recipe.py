"""Recipes, and the other things that a command takes as its SOURCE."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field

from dstdict.building.settings import BuildSettings, WholeSpaceSettings
from dstdict.dictionary import Dictionary, is_dictionary
from dstdict.documents import Document, read_document
from dstdict.errors import InputError
from dstdict.files import StrPath
from dstdict.ontology import Ontology, base_language
from dstdict.ontology_formats import label_map_ontology, ontology_from, read_ontology_table
from dstdict.platforms import format_named
from dstdict.platforms.reading import BotLists, read_bot
from dstdict.projects.project import Project
from dstdict.schema import InputPath, Language, Schema
from dstdict.tracking.settings import CorpusSettings, TrackerSettings
from dstdict.tuning.settings import Grid
from dstdict.vectors.sources import is_hub_name

S = TypeVar("S", bound=Schema)


class Recipe(BuildSettings):
    stored_as = "recipe", 1

    version: int = Field(default=1, ge=1)
    ontology: InputPath | None = None
    language: Language | None = None
    corpus: CorpusSettings | None = None
    tracker: TrackerSettings = Field(default_factory=TrackerSettings)
    fit: WholeSpaceSettings = Field(default_factory=WholeSpaceSettings)
    grid: Grid = Field(default_factory=Grid)

    def cut_offs(self) -> tuple[float, ...]:
        """The grid for the recipe's method."""
        return getattr(self.grid, self.cut_off)


@dataclass(frozen=True)
class Source:
    """What a SOURCE gave: always settings, usually an ontology, sometimes earlier decisions."""

    path: Path | None
    recipe: Recipe
    ontology: Ontology | None
    dictionary: Dictionary | None
    bot: BotLists | None

    def require_ontology(self) -> Ontology:
        if self.ontology is None:
            raise InputError("names no ontology", "Add `ontology: FILE`.", self.path)
        return self.ontology

    @property
    def language(self) -> str:
        code = self.ontology.language if self.ontology else self.recipe.language or "en"
        return base_language(code)


def read_source(
    source: StrPath | Ontology | None,
    data: StrPath | None,
    flags: dict[str, Any],
    format: str | None = None,
) -> Source:
    """Read an ontology, a recipe, a dictionary or a bot. `flags` override its settings."""
    if flags.get("threshold") is not None and flags.get("radius") is None:
        flags = flags | {"method": flags.get("method") or "ranked"}
    flags = _checked(flags, Recipe)
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    found = _read(path, format, flags.get("language")) if path else source
    if isinstance(found, Document):
        recipe = _settings(found, Recipe, data, flags)
    else:
        inherited = _inherited(found, flags) if isinstance(found, Dictionary) else {}
        recipe = Document(inherited | flags).validate(Recipe)
    if recipe.ontology:
        found = _read(recipe.ontology, None, recipe.language)
        if isinstance(found, Document):
            raise InputError("is a recipe", "Name an ontology here.", recipe.ontology)
    if isinstance(found, BotLists):
        return Source(path, recipe, found.ontology(), None, found)
    dictionary = found if isinstance(found, Dictionary) else None
    ontology = dictionary.ontology if dictionary else found if isinstance(found, Ontology) else None
    if ontology and recipe.language:
        ontology = ontology.model_copy(update={"language": recipe.language})
    return Source(path, recipe, ontology, dictionary, None)


def read_settings(path: Path, schema: type[S], data: StrPath | None, flags: dict[str, Any]) -> S:
    """A recipe of another kind than a build's. `flags` override its settings."""
    return _settings(read_document(path), schema, data, _checked(flags, schema))


def _settings(recipe: Document, schema: type[S], data: StrPath | None, flags: dict[str, Any]) -> S:
    if isinstance(recipe.data, dict):
        recipe = replace(recipe, data=_overridden(recipe.data, flags))
    return recipe.validate(schema, context=_search_folders(recipe, data))


def data_folder(data: StrPath | None) -> Path | None:
    folder = data or os.environ.get("DSTDICT_DATA")
    return Path(folder) if folder else None


def _search_folders(recipe: Document, data: StrPath | None) -> list[Path]:
    return [folder for folder in (recipe.path and recipe.path.parent, data_folder(data)) if folder]


def _checked(flags: dict[str, Any], schema: type[Schema]) -> dict[str, Any]:
    """The flags that were given, with their paths made independent of the recipe's folder."""
    given = {
        name: os.fspath(v) if isinstance(v, Path) else v
        for name, v in flags.items()
        if v is not None
    }
    return Document(given).validate(schema).model_dump(exclude_unset=True)


def _overridden(recipe: dict[str, Any], flags: dict[str, Any]) -> dict[str, Any]:
    """A flag replaces a setting whole, except that `--seed` leaves the tracker's others alone."""
    merged = recipe | flags
    for name in ("tracker", "counter_fitting", "chat", "fit", "sme", "classifier"):
        if name in flags and isinstance(recipe.get(name), dict):
            merged[name] = recipe[name] | flags[name]
    return merged


def _read(
    path: Path, format: str | None, language: str | None
) -> Ontology | Dictionary | BotLists | Document:
    """A recipe comes back unvalidated, so that flags can replace its settings first."""
    project, format = Project.open(path), format and format_named(format)
    if bot := read_bot(project, format, language):
        return bot
    if project.container != "file":
        raise InputError(f"is no single {format} file", "Name the file.", path)
    if format == "csv" or project.files[0].syntax == "csv":
        return read_ontology_table(path)
    document = read_document(path)
    if format == "label-map":
        return label_map_ontology(document)
    if is_dictionary(document):
        return document.validate(Dictionary)
    keys = set(document.data) if isinstance(document.data, dict) else set()
    is_recipe = "slots" not in keys and keys & (set(Recipe.model_fields) - {"language", "version"})
    return (
        document
        if is_recipe and (document.lines or "ontology" in keys)
        else ontology_from(document)
    )


def _inherited(dictionary: Dictionary, flags: dict[str, Any]) -> dict[str, Any]:
    """A dictionary is rebuilt as it was built, except that it does not know where files lie."""
    recorded = dictionary.built_with.settings
    kept = ["method", "entries", "vocabulary_size", "counter_fitting"]
    if "vectors" not in flags and is_hub_name(str(recorded.get("vectors"))):
        kept += ["vectors", "radius", "threshold"]
    return {name: recorded[name] for name in kept if name in recorded}
