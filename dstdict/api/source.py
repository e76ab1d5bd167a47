"""What a command takes as its SOURCE: an ontology, a recipe, a dictionary or a bot."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dstdict.api.overrides import overridden
from dstdict.api.recipe import Recipe
from dstdict.building.settings import with_method
from dstdict.errors import InputError
from dstdict.lexicon.constraints import CONSTRAINT_FILES
from dstdict.model.dictionary import Dictionary, is_dictionary
from dstdict.model.ontology import Ontology, base_language
from dstdict.model.ontology_formats import label_map_ontology, mapping_ontology, ontology_from
from dstdict.model.ontology_table import read_ontology_table
from dstdict.model.service_schemas import corpus_ontology
from dstdict.platforms import format_named
from dstdict.platforms.projects.project import Project
from dstdict.platforms.reading import BotLists, read_bot
from dstdict.storage.documents import Document, read_document
from dstdict.storage.files import StrPath
from dstdict.vectors.embedders import is_hub_name


@dataclass(frozen=True)
class Source:
    """A SOURCE, once read. It always has settings, and may have an ontology, decisions or a bot."""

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
    source: StrPath | Ontology | Mapping[str, Any] | None,
    data: StrPath | None,
    flags: dict[str, Any],
    format: str | None = None,
) -> Source:
    """Read an ontology, a recipe, a dictionary or a bot. `flags` override its settings."""
    flags = with_method(flags)
    if isinstance(source, Mapping):
        source = mapping_ontology(source)
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    found = _read(path, format, flags.get("language")) if path else source
    if isinstance(found, Document):
        recipe = overridden(found, Recipe, data, flags)
    else:
        inherited = _inherited(found, flags) if isinstance(found, Dictionary) else {}
        recipe = overridden(Document(inherited), Recipe, data, flags)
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


def _read(
    path: Path, format: str | None, language: str | None
) -> Ontology | Dictionary | BotLists | Document:
    """Read whatever the path holds. A recipe is not validated yet, as flags may change it."""
    if not format and (ontology := corpus_ontology(path)):
        return ontology
    project, format = Project.open(path), format and format_named(format)
    if bot := read_bot(project, format, language):
        return bot
    if project.container != "file":
        raise InputError(f"is not a single {format} file", "Name the file.", path)
    file = project.files[0]
    if format == "csv" or file.syntax == "csv":
        return read_ontology_table(path)
    # YAML is slow to parse, and looking for a bot has most likely parsed it.
    document = file.document if file.syntax == "yaml" and file.text.strip() else read_document(path)
    if format == "label-map":
        return label_map_ontology(document)
    if is_dictionary(document):
        return document.validate(Dictionary)
    keys = set(document.data) if isinstance(document.data, dict) else set()
    is_recipe = "slots" not in keys and keys & (set(Recipe.model_fields) - {"language", "version"})
    if is_recipe and (document.is_yaml or "ontology" in keys):
        return document
    return ontology_from(document)


def _inherited(dictionary: Dictionary, flags: dict[str, Any]) -> dict[str, Any]:
    """Return the settings that a rebuild takes over. Files are left out, as no path is stored."""
    recorded = dictionary.built_with.settings
    kept = ["method", "entries", "vocabulary_size", "counter_fitting"]
    if not flags.get("vectors") and is_hub_name(str(recorded.get("vectors"))):
        kept += ["vectors", "radius", "threshold"]
    constraints = recorded.get("constraints")
    if isinstance(constraints, dict) and not any(map(constraints.get, CONSTRAINT_FILES)):
        kept.append("constraints")
    return {name: recorded[name] for name in kept if name in recorded}
