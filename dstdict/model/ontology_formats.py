"""Ontologies in the shapes that corpora give them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from dstdict.model.ontology import DONTCARE, Ontology
from dstdict.storage.documents import Document
from dstdict.storage.schema import Phrase, as_text

_MULTIWOZ_SLOT = re.compile(r"(\w+)-(?:semi-|book[- ]?)?([\w ]+)")
_MULTIWOZ_DONTCARE = (DONTCARE, "do n't care", "dont care", "don't care")
# WOZ's ontologies state no language, but each names its food slot in its own.
_WOZ_LANGUAGES = {"essen": "de", "cibo": "it"}


def ontology_from(document: Document) -> Ontology:
    """Recognise an ontology's format by its shape."""
    data = document.data
    if isinstance(data, list) and data and isinstance(data[0], dict) and "service_name" in data[0]:
        return schema_guided_ontology([document], document.path)
    if not isinstance(data, dict) or not data:
        remedy = "Write `slots:` and, below it, lines such as `size: [small, large]`."
        raise document.error((), "is not an ontology", remedy)
    if "informable" in data:
        return _challenge(document)
    if "slots" in data or document.is_yaml:
        return document.validate(Ontology)
    if all(isinstance(data[name], list) and _MULTIWOZ_SLOT.fullmatch(name) for name in data):
        return _multiwoz(document)
    plain = {name: {"values": values} for name, values in data.items()}
    if not all(isinstance(values, dict | list | None) for values in data.values()):
        remedy = "If it belongs to a bot's export, name the whole folder or zip."
        raise document.error((), "is neither an ontology nor a bot's lists", remedy)
    return _assemble(document.path, plain)


def label_map_ontology(document: Document) -> Ontology:
    """Read a label map as one slot. The map names no slot, so the file's name is used."""
    name = document.path.stem if document.path else "slot"
    return _assemble(document.path, {name: {"values": document.validate(dict[str, list[Phrase]])}})


def mapping_ontology(mapping: Mapping[str, Any]) -> Ontology:
    """Read a program's `{slot: [values]}`, or its data in the shape of an ontology file."""
    document = Document(data := _as_data(mapping))
    if isinstance(data.get("slots"), dict):
        return document.validate(Ontology)
    for name in (name for name in data if not isinstance(data[name], dict | list | None)):
        remedy = 'Give a list, as in {"size": ["small", "large"]}. Save a schema as a file first.'
        raise document.error((name,), "has no list of values", remedy)
    return _assemble(None, {name: {"values": values} for name, values in data.items()})


def _as_data(given: Any) -> Any:
    """Make Python's collections, enums and numbers into what a file would have given."""
    if isinstance(given, Enum):
        return _as_data(given.value)
    if isinstance(given, Mapping):
        return {_as_data(key): _as_data(part) for key, part in given.items()}
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        parts = [*map(_as_data, given)]
        is_unordered = isinstance(given, set | frozenset)
        return sorted(parts, key=str) if is_unordered else parts
    return str(given) if isinstance(given, float) else as_text(given)


def _assemble(path: Path | None, slots: dict[str, Any], language: str = "en") -> Ontology:
    return Document({"language": language, "slots": slots}, path).validate(Ontology)


class _ChallengeOntology(BaseModel, defer_build=True):
    informable: dict[str, list[Phrase]]


def _challenge(document: Document) -> Ontology:
    """Read the format of DSTC2, DSTC3 and WOZ."""
    slots = {
        name: [value for value in values if value != DONTCARE]
        for name, values in document.validate(_ChallengeOntology).informable.items()
        if name != "request"
    }
    language = next((code for slot, code in _WOZ_LANGUAGES.items() if slot in slots), "en")
    return _assemble(document.path, slots, language)


def _multiwoz(document: Document) -> Ontology:
    slots = {}
    for name, listed in document.validate(dict[str, list[Phrase]]).items():
        parts = (part.strip() for value in listed for part in re.split(r"(?<=\w)[|<>]", value))
        values = [part for part in parts if part and part not in _MULTIWOZ_DONTCARE]
        slots[name] = {"values": values, "say": _multiwoz_name(name)}
    return _assemble(document.path, slots)


def _multiwoz_name(slot: str) -> str:
    return _MULTIWOZ_SLOT.sub(r"\2", slot)


class _ServiceSlot(BaseModel, defer_build=True):
    name: Phrase
    description: str = ""
    is_categorical: bool = True
    possible_values: list[Phrase] = Field(default_factory=list)


class _Service(BaseModel, defer_build=True):
    service_name: Phrase
    slots: list[_ServiceSlot]


def service_slot_name(service: str, slot: str) -> str:
    """Return `Service.slot`. In MultiWOZ 2.2 a slot's name starts with its service already."""
    return slot if slot.startswith(f"{service}-") else f"{service}.{slot}"


def schema_guided_ontology(schemas: Sequence[Document], path: Path | None) -> Ontology:
    """Join the schemas' services. A slot that several describe has the values of them all."""
    slots: dict[str, Any] = {}
    for service in (service for schema in schemas for service in schema.validate(list[_Service])):
        for slot in service.slots:
            described: dict[str, Any] = {
                "kind": None if slot.is_categorical else "names",
                "description": slot.description,
                "say": _multiwoz_name(slot.name),
                "values": [],
            }
            first = slots.setdefault(service_slot_name(service.service_name, slot.name), described)
            first["values"] += [value for value in slot.possible_values if value != DONTCARE]
    return _assemble(path, slots)
