"""Telling whose project a path is, and reading its lists in one language."""

import logging
from dataclasses import dataclass, replace
from typing import Any

from dstdict.errors import InputError, some_of
from dstdict.model.dictionary import FORMAT
from dstdict.model.ontology import Ontology, base_language, language_tag
from dstdict.platforms import PLATFORMS
from dstdict.platforms.base import Platform
from dstdict.platforms.ids import common_word_codes, how_it_is_said, mark_ids
from dstdict.platforms.lists import Entity, joined
from dstdict.platforms.projects.project import Project
from dstdict.storage.documents import Document
from dstdict.storage.tables import has_header

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BotLists:
    platform: Platform
    project: Project
    entities: list[Entity]
    language: str

    def ontology(self) -> Ontology:
        slots: dict[str, Any] = {}
        for entity in self.entities:
            name = entity.slot
            about = {"kind": entity.kind, "say": entity.say, "description": entity.description}
            about["entity"] = entity.name if name != entity.name else None
            values = slots.setdefault(name, {"values": {}, **about})["values"]
            for row in entity.rows:
                given = values.setdefault(row.value, {"id": row.id, "synonyms": []})
                texts = (text for text in row.texts if text not in (row.value, row.say))
                given["synonyms"] = [*dict.fromkeys([*given["synonyms"], *texts])]
                given["never"] = list(entity.never)
        # An id is told by all of its phrases, which several rows may share between them.
        language = base_language(self.language)
        by_slot = joined(replace(entity, name=entity.slot) for entity in self.entities)
        mark_ids(by_slot, self.platform, language)
        for entity in by_slot:
            # A build should rephrase "oklahoma", and not the word "ok".
            for row in common_word_codes(entity, language):
                row.say = row.say or row.phrases[0].text
            for row in entity.rows:
                given = slots[entity.name]["values"][row.value]
                given["say"] = how_it_is_said(row, self.platform, language)
                given["id"] = given["id"] or (row.value if row.is_id else None)
        data = {"language": self.language, "slots": slots}
        return Document(data, self.project.path).validate(Ontology)

    def unattached_values(self) -> set[tuple[str, str]]:
        return {(e.slot, row.value) for e in self.entities for row in e.rows if row.is_unattached}


def read_bot(project: Project, format: str | None, language: str | None) -> BotLists | None:
    """None for a file in one of our own formats."""
    if project.container == "file":
        file = project.files[0]
        project = project.with_neighbours(
            [p for x in PLATFORMS.values() for p in x.companions(file)]
        )
    platform = PLATFORMS.get(format) if format else recognise(project)
    if platform is None:
        return None
    everything = list(platform.read(project))
    alone = [f"{e.name} ({e.left_alone})" for e in everything if e.left_alone]
    large = [f"{name} (too large to be a bot's list)" for name in project.too_large]
    if skipped := dict.fromkeys([*alone, *platform.skipped(project), *large]):
        log.info("Skipped: %s.", ", ".join(skipped))
    entities = [entity for entity in everything if not entity.left_alone]
    if not any(entity.rows for entity in entities):
        remedy = (
            "Name the whole export. If it has no lists yet, build from an ontology and merge that."
        )
        raise InputError(f"holds no lists of values for {platform.title}", remedy, project.path)
    code = _choose_language(project, entities, language, platform.default_language(project))
    chosen = [entity for entity in entities if entity.language in (None, code)]
    if foreign := {e.slot: None for e in entities}.keys() - {entity.slot for entity in chosen}:
        log.info("Skipped, as they have no list in %s: %s.", code, ", ".join(sorted(foreign)))
    return BotLists(platform, project, chosen, code)


def languages_like(wanted: str, codes: list[str]) -> list[str]:
    """Those that are `wanted` itself or, failing that, its regional kin."""
    same = [c for c in codes if language_tag(c) == language_tag(wanted)]
    kin = [code for code in codes if base_language(code) == base_language(wanted)]
    return same or sorted(kin, key=lambda code: not code.lower().endswith("us"))


def languages_of(entities: list[Entity]) -> list[str]:
    return list(dict.fromkeys(entity.language for entity in entities if entity.language))


def _choose_language(
    project: Project, entities: list[Entity], wanted: str | None, default: str | None
) -> str:
    if not (codes := languages_of(entities)):
        return wanted or default or "en"
    found = languages_like(wanted or default or "en", codes)
    if wanted and not found:
        remedy = f"Choose from: {', '.join(codes)}."
        raise InputError(f"has no lists in '{wanted}'", remedy, project.path)
    code = (found or codes)[0]
    if others := [other for other in codes if other != code]:
        log.info("Read the lists in %s. --language chooses from %s.", code, some_of(others))
    return code


def recognise(project: Project) -> Platform | None:
    first = project.files[0] if project.container == "file" else None
    if first and (not first.text.strip() or f'"{FORMAT}"' in first.text[:200]):
        return None
    if first and first.syntax == "csv" and has_header(first.text, ["slot", "value"], first.path):
        return None
    # Any project may hold a CSV file or an API's schema, so those speak only if nothing else does.
    aside = {f: p for f in project.files for p in PLATFORMS.values() if p.sets_aside(f)}
    rest = [file for file in project.files if file not in aside]
    for files in filter(None, ([file for file in rest if file.syntax != "csv"], rest)):
        part = project if files == project.files else replace(project, files=files)
        if names := [name for name, platform in PLATFORMS.items() if platform.recognises(part)]:
            return _the_one(names, part)
    if aside:
        return next(iter(aside.values()))
    for platform in PLATFORMS.values():
        platform.refuse_outdated(project)
    if first is None:
        remedy = "Name a bot's export, or a file. Give its format with --from."
        raise InputError("holds no lists that were recognised", remedy, project.path)
    if first.syntax == "csv":
        remedy = (
            "Start it with the row slot,value,synonyms. Or say --from watson (entity, value,"
            " synonyms) or --from dialogflow-es (value, synonyms)."
        )
        raise InputError("has no header, and its format is ambiguous", remedy, project.path, 1)
    return None


def _the_one(names: list[str], project: Project) -> Platform:
    """Formats that give the same lists need no choice, as with Dialogflow's API in ES and CX."""

    def lists(name: str) -> list[tuple[str, str, list[str]]]:
        return [(e.name, r.value, r.texts) for e in PLATFORMS[name].read(project) for r in e.rows]

    if any(lists(name) != lists(names[0]) for name in names[1:]):
        remedy = f"Say {' or '.join(f'--from {name}' for name in names)}."
        raise InputError("is ambiguous: it reads as more than one format", remedy, project.path)
    return PLATFORMS[names[-1]]
