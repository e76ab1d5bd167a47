"""A dictionary as a platform's files: new ones, or the user's own with more in them."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary, Entry
from dstdict.model.phrases import as_words, spelling_key
from dstdict.platforms.base import Platform
from dstdict.platforms.findings import Finding
from dstdict.platforms.limiting import hold_to_limits
from dstdict.platforms.lists import Entity, Row, entities_of, entity_name, joined
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.saving import save_copy, save_files
from dstdict.platforms.reading import languages_like, languages_of
from dstdict.storage.files import write_text

log = logging.getLogger(__name__)

_MOST_SHOWN = 20


@dataclass(frozen=True)
class Addition:
    slot: str
    value: str
    phrases: tuple[str, ...]
    is_new_value: bool
    language: str


@dataclass(frozen=True)
class Export:
    """What an export did. `added` and `also_added` are for merges."""

    advice: str = ""
    warnings: tuple[Finding, ...] = ()
    added: tuple[Addition, ...] = ()
    also_added: tuple[str, ...] = ()


def write_new(
    dictionary: Dictionary, platform: Platform, suffix: str, output: Path | None
) -> Export:
    """`suffix` chooses among the platform's shapes."""
    entities = joined(entities_of(dictionary))
    warnings = _refusing_errors(hold_to_limits(entities, platform), platform)
    content, advice = platform.write(entities, dictionary.language, suffix)
    if output and isinstance(content, str):
        write_text(output, content)
    elif output and isinstance(content, dict):
        save_files({name: text.encode() for name, text in content.items()}, output)
    return Export(advice, warnings)


def merge_into(
    dictionary: Dictionary, platform: Platform, existing: Path, output: Path | None
) -> Export:
    project = Project.open(existing)
    present = list(platform.read(project))
    if not present and not platform.recognises(project):
        remedy = "Name that platform's export after --into, or another format after --to."
        raise InputError(f"holds nothing of {platform.title}'s", remedy, existing)
    warnings, added, notes = list[Finding](), list[Addition](), list[str]()
    merged: dict[str, list[Entity]] = {}
    for code in _languages(dictionary, present, existing):
        own = [e for e in present if e.language == code or (e.language is None and not merged)]
        merged[code] = entities = _overlaid(own, joined(entities_of(dictionary)), platform)
        # What the project already has is not this export's to judge.
        findings = [found for found in hold_to_limits(entities, platform) if found.file is None]
        warnings += _refusing_errors(findings, platform)
        notes += platform.merge(project, entities, code)
        for entity in filter(lambda entity: entity.is_changed, entities):
            added += _additions(entity, code)
            for warning in entity.warnings:
                log.warning("%s: %s.", entity.name, warning)
        _warn_of_rejected(dictionary, entities, platform)
    changes = project.changes()
    if changes:
        _verify(platform, project.with_changes(changes), merged)
    if output:
        save_copy(project, changes, output)
    return Export(
        platform.after_merging if changes else "", tuple(warnings), tuple(added), tuple(notes)
    )


def _refusing_errors(findings: list[Finding], platform: Platform) -> tuple[Finding, ...]:
    if errors := [found for found in findings if found.severity == "error"]:
        lines = [f"\n  {error}" for error in errors[:_MOST_SHOWN]]
        lines += [f"\n  and {len(errors) - _MOST_SHOWN:,} more"] * (len(errors) > _MOST_SHOWN)
        problem = f"{platform.title} cannot hold some of your own entries"
        raise InputError(problem, f"Nothing was written.{''.join(lines)}")
    for found in findings:
        log.warning("%s", found)
    return tuple(findings)


def _languages(dictionary: Dictionary, present: list[Entity], path: Path) -> list[str]:
    codes = languages_of(present)
    if codes and not languages_like(dictionary.language, codes):
        remedy = f"Import it with --language {' or '.join(codes)}, and build from that."
        raise InputError(f"has no lists in '{dictionary.language}'", remedy, path)
    return languages_like(dictionary.language, codes) or [dictionary.language]


def _overlaid(present: list[Entity], wanted: list[Entity], platform: Platform) -> list[Entity]:
    """The project's entities with what they lack of `wanted`, and then the new ones."""
    entities = joined(entity for entity in present if not entity.left_alone)
    find = _finder([*(entity for entity in present if entity.left_alone), *entities], platform)
    for new in wanted:
        entity = find(new.name)
        if entity is None:
            entities.append(new)
        elif entity.left_alone:
            log.warning("%s: not merged, as it is %s there.", new.name, entity.left_alone)
        else:
            _add_rows(entity, new.rows)
    return entities


def _finder(known: list[Entity], platform: Platform) -> Callable[[str], Entity | None]:
    """Which of the project's entities a name in the dictionary stands for."""
    exactly = {name: entity for entity in known for name in (*entity.slots, entity.name)}
    loosely = {as_words(name): entity for name, entity in exactly.items()}

    def find(name: str) -> Entity | None:
        exported = platform.limits.name(name)
        return exactly.get(name) or exactly.get(exported) or loosely.get(as_words(name))

    return find


def _add_rows(entity: Entity, rows: list[Row]) -> None:
    exactly = {row.value: row for row in entity.rows}
    named = {row.value for row in rows}
    loosely = {as_words(row.value): row for row in entity.rows[::-1] if row.value not in named}
    for new in rows:
        if row := exactly.get(new.value) or (loosely and loosely.get(as_words(new.value))):
            listed = {*map(spelling_key, (row.value, *row.texts))}
            row.phrases += [p for p in new.phrases if spelling_key(p.text) not in listed]
        else:
            entity.rows.append(new)


def _warn_of_rejected(dictionary: Dictionary, entities: list[Entity], platform: Platform) -> None:
    """A merge only adds, so what was rejected since an earlier one is for the user to take out."""
    find = _finder(entities, platform)
    homes = {slot: find(entity_name(dictionary, slot)) for slot in dictionary.slots}

    def keys(is_chosen: Callable[[Entry], bool]) -> set[tuple[str, str, str]]:
        return {
            (home.name, as_words(value), spelling_key(entry.phrase))
            for slot, value, entry in dictionary.entries()
            if (home := homes.get(slot)) and is_chosen(entry)
        }

    if not (rejected := keys(lambda entry: entry.reviewed and entry.status == "rejected")):
        return
    rejected -= keys(lambda entry: entry.status == "accepted")  # slots may share an entity
    left = {
        f"'{text}' ({place.file.name}:{place.line})": None
        for entity in entities
        for row in entity.rows
        for text, place, _ in row.phrases
        if place is not None and (entity.name, as_words(row.value), spelling_key(text)) in rejected
    }
    if left:
        log.warning("You rejected these, and the bot still has them: %s.", ", ".join(left))


def _additions(entity: Entity, language: str) -> list[Addition]:
    return [
        Addition(entity.name, row.value, tuple(row.new_texts), row.place is None, language)
        for row in entity.rows
        if row.place is None or row.new_texts
    ]


def _verify(platform: Platform, result: Project, merged: dict[str, list[Entity]]) -> None:
    """Read the result back before it is saved: an unusual layout must not cost anyone a list."""
    remedy = "Nothing was written. Export without --into, and paste the lists in."
    found: dict[str, set[str]] = defaultdict(set)
    try:
        for row in (row for entity in platform.read(result) for row in entity.rows):
            found[row.value].update(map(spelling_key, (row.value, *row.texts)))
    except InputError as error:
        raise InputError("has a layout that cannot be added to", remedy, error.path) from error
    for row in (row for entities in merged.values() for e in entities for row in e.rows):
        if not found[row.value].issuperset(map(spelling_key, row.texts)):
            raise InputError(f"the phrases of '{row.value}' cannot be added", remedy, result.path)
