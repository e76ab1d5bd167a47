"""Writing a dictionary as a platform's files, and what an export or a merge reports."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from dstdict.errors import InputError, some_of
from dstdict.matching.homonyms import Homonyms
from dstdict.matching.listed import listed_phrases
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import DONTCARE, base_language
from dstdict.model.phrases import phrase_key
from dstdict.platforms.base import Platform
from dstdict.platforms.findings import Finding
from dstdict.platforms.limiting import hold_to_limits
from dstdict.platforms.lists import Entity, Phrase, entities_of, joined, unplaced
from dstdict.platforms.plain import MERGE_INSTEAD
from dstdict.platforms.projects.clutter import is_hidden, is_trained_model
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.saving import save_files
from dstdict.storage.archives import member_names
from dstdict.storage.files import write_text
from dstdict.storage.overwriting import Kind, guard_output
from dstdict.storage.workbooks import is_workbook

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
class Listing:
    """A place in a bot that lists a phrase or, with no phrase, a value."""

    slot: str
    value: str
    phrase: str | None
    file: str
    line: int
    moved_to: str | None = None  # A review moved the phrase to this value.

    def __str__(self) -> str:
        phrase = f": {self.phrase}" if self.phrase else ""
        moved = f", moved to {self.moved_to}" if self.moved_to else ""
        return f"{self.slot} > {self.value}{phrase} ({self.file}:{self.line}){moved}"


@dataclass(frozen=True)
class Export:
    """What an export did. All but the first two fields are for merges."""

    advice: str = ""
    warnings: tuple[Finding, ...] = ()
    added: tuple[Addition, ...] = ()
    also_added: tuple[str, ...] = ()
    removed: tuple[Listing, ...] = ()
    unknown: tuple[Listing, ...] = ()  # The bot lists these, and the dictionary does not.

    @property
    def differs(self) -> bool:
        return bool(self.added or self.also_added or self.removed or self.unknown)


def write_new(
    dictionary: Dictionary,
    platform: Platform,
    suffix: str,
    output: Path | None,
    force: bool = False,
) -> Export:
    """Write the lists by themselves. `suffix` chooses among the platform's shapes."""
    entities = joined(entities_of(dictionary))
    warnings = refusing_errors(hold_to_limits(entities, platform), platform)
    warn_of_everyday_words(dictionary, entities, platform)
    content, advice = platform.write(entities, dictionary.language, suffix)

    def is_earlier_export(path: Path) -> bool:
        return _is_earlier_export(path, platform, suffix, entities)

    name = f"earlier export for {platform.title}"
    guard_output(output, Kind(name, is_earlier_export, MERGE_INSTEAD), force)
    if output and isinstance(content, str):
        write_text(output, content)
    elif output and isinstance(content, dict):
        save_files({name: text.encode() for name, text in content.items()}, output)
        if output.is_dir() and (stale := sorted(set(_visible_files(output)) - set(content))):
            log.warning("%s still has files of an earlier export: %s.", output, some_of(stale))
    return Export(advice, warnings)


def warn_of_everyday_words(
    dictionary: Dictionary, written: list[Entity], platform: Platform
) -> None:
    """Our matcher wants context for these words, and the platform's lists cannot ask for any."""
    if not platform.matches_anywhere:
        return
    marked = {(slot, phrase_key(w)) for slot, words in dictionary.everyday.items() for w in words}
    unlisted = {(row.value, row.value) for entity in written for row in entity.rows if row.is_id}
    listed = [p for p in listed_phrases(dictionary) if p.value != DONTCARE]
    keys: dict[str, set[str]] = defaultdict(set)
    for phrase in listed:
        keys[phrase.slot].add(phrase.key)
    homonyms = Homonyms(base_language(dictionary.language))
    found = {
        f"'{p.key}' ({p.slot} > {p.value})": None
        for p in listed
        if (p.slot, p.key) in marked or homonyms.is_one(p, keys[p.slot])
        if (p.value, p.spelling) not in unlisted
    }
    if found:
        log.warning(
            "%s will match these everyday words in any context: %s. Reject those that your"
            " users also say of other things.",
            platform.title,
            ", ".join(found),
        )


def refusing_errors(findings: list[Finding], platform: Platform) -> tuple[Finding, ...]:
    """Raise if any finding is an error. Otherwise log the findings, and return them."""
    if errors := [found for found in findings if found.severity == "error"]:
        lines = [f"\n  {error}" for error in errors[:_MOST_SHOWN]]
        lines += [f"\n  and {len(errors) - _MOST_SHOWN:,} more"] * (len(errors) > _MOST_SHOWN)
        problem = f"{platform.title} cannot hold some of your own entries"
        raise InputError(problem, f"Nothing was written.{''.join(lines)}")
    for found in findings:
        log.warning("%s", found)
    return tuple(findings)


def _is_earlier_export(path: Path, platform: Platform, suffix: str, new: list[Entity]) -> bool:
    """True if every line there is one that we would write for the lists that it holds.

    So a file that also has intents, comments or ids is never taken for an export. This needs no
    record of earlier runs, and works on the exports of every release.
    """
    project = Project.open(path)
    found = joined(entity for entity in platform.read(project) if not entity.left_alone)
    # People type CSV and patterns just as we write them, so those must share a name with `new`.
    is_plain = any(file.syntax in ("csv", "jsonl") for file in project.files)
    if not found or is_workbook(path) or (is_plain and _names(found).isdisjoint(_names(new))):
        return False
    if project.container != "file" and set(_visible_files(path)) != {
        str(f.name) for f in project.files
    }:
        return False
    if not all(platform.signature in file.text for file in project.files):
        return False
    for row in (row for entity in found for row in entity.rows):
        row.phrases += map(Phrase, row.hinted)
    language = found[0].language or platform.default_language(project) or "en"
    again, _ = platform.write([*map(unplaced, found)], language, suffix)
    written, room = _lines([again] if isinstance(again, str) else again.values(), platform)
    present, derived = _lines((file.text for file in project.files), platform)
    return present <= written and derived <= room


def _names(entities: list[Entity]) -> set[str]:
    return {name for e in entities for name in (e.name, *(row.value for row in e.rows))}


def _lines(texts: Iterable[str], platform: Platform) -> tuple[set[str], int]:
    """Return the lines that are not derived, and the number of those that are."""
    lines = [line.rstrip(",") for text in texts for line in text.split("\n") if line]
    plain = [line for line in lines if not re.fullmatch(platform.derived_lines, line)]
    return set(plain), len(lines) - len(plain)


def _visible_files(path: Path) -> list[str]:
    """List a zip's files, or a folder's but for hidden ones and trained models."""
    if not path.is_dir():
        return member_names(path)
    return [name for name in member_names(path) if not (is_hidden(name) or is_trained_model(name))]
