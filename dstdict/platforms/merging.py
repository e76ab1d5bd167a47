"""Bringing a bot's own files up to date with a dictionary: first pruning, and then adding."""

import logging
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import base_language
from dstdict.model.phrases import spelling_key
from dstdict.platforms.base import Platform
from dstdict.platforms.exporting import (
    Addition,
    Export,
    Listing,
    refusing_errors,
    warn_of_everyday_words,
)
from dstdict.platforms.findings import Finding
from dstdict.platforms.ids import common_word_codes, mark_ids
from dstdict.platforms.limiting import hold_to_limits
from dstdict.platforms.lists import Entity, Held, entities_of, joined
from dstdict.platforms.overlay import overlaid, unknown_to
from dstdict.platforms.projects.copies import is_in_place, save_copy, save_in_place
from dstdict.platforms.projects.file import Place
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.saving import finish_pending_edit
from dstdict.platforms.reading import languages_like, languages_of, recognise
from dstdict.storage.locking import locked
from dstdict.storage.workbooks import is_workbook

log = logging.getLogger(__name__)

_BY_HAND = "Nothing was written. Export without --into, and paste the lists in."


class _Lists(NamedTuple):
    """The bot's lists in one language, and the dictionary's."""

    language: str
    own: list[Entity]
    wanted: list[Entity]


def merge_into(
    shipped: Dictionary,
    whole: Dictionary,
    platform: Platform | None,
    existing: Path,
    output: Path | None,
    prune: bool,
    force: bool,
) -> Export:
    """Merge `shipped`, which is all or part of `whole`. With no `output`, only report."""
    in_place = output is not None and is_in_place(existing, output)
    with locked(output) if output else nullcontext():
        if in_place:
            finish_pending_edit(existing)
        project = Project.open(existing)
        platform = _platform_of(project, platform)
        pruned, lists = project, _by_language(project, whole, platform)
        rejected = _rejected(project, lists, platform)
        listings = tuple(map(_listing_of, rejected))
        changes: dict[str, bytes] = {}
        if rejected and prune:
            platform.remove(rejected)
            pruned = project.with_changes(changes := project.changes())
            lists = _after_pruning(pruned, whole, platform)
        elif rejected:
            places = ", ".join(f"'{x.phrase}' ({x.file}:{x.line})" for x in listings)
            log.warning(
                "You rejected these, and the bot still has them: %s. --prune removes them.", places
            )
        unknown = _unknown(lists, platform)
        if shipped is not whole:
            lists = [both._replace(wanted=joined(entities_of(shipped))) for both in lists]
        done, additions = _add(pruned, lists, platform, shipped)
        changes |= additions
        if in_place:
            save_in_place(project, changes)
        elif output:
            save_copy(project, changes, output, (e.phrase for _, _, e in whole.entries()), force)
    advice = platform.after_merging if changes else ""
    removed = (listings if prune else ()) + done.removed
    return replace(done, advice=advice, removed=removed, unknown=unknown)


def _platform_of(project: Project, named: Platform | None) -> Platform:
    if is_workbook(project.path):
        raise InputError(
            "is a workbook, which cannot be merged into", "Save it as CSV.", project.path
        )
    if (platform := named or recognise(project)) is None:
        raise InputError(
            "is not a bot in any known format", "Name a bot after --into.", project.path
        )
    if not platform.recognises(project) and not any(platform.read(project)):
        remedy = "Name that platform's export after --into, or another format after --to."
        raise InputError(f"holds no files for {platform.title}", remedy, project.path)
    return platform


def _by_language(project: Project, dictionary: Dictionary, platform: Platform) -> list[_Lists]:
    """Read the bot once, for each of its languages that the dictionary serves."""
    present, lists = list(platform.read(project)), []
    codes = [*dict.fromkeys([*languages_of(present), *platform.languages(project)])]
    served = languages_like(dictionary.language, codes)
    if codes and not served:
        remedy = f"Import it with --language {' or '.join(codes)}, and build from that."
        raise InputError(f"has no lists in '{dictionary.language}'", remedy, project.path)
    for number, code in enumerate(served or [dictionary.language]):
        own = [e for e in present if e.language == code or (e.language is None and not number)]
        own = joined(e for e in own if not e.left_alone) + [e for e in own if e.left_alone]
        mark_ids(own, platform, base_language(code))
        lists.append(_Lists(code, own, joined(entities_of(dictionary))))
    return lists


def _rejected(project: Project, lists: list[_Lists], platform: Platform) -> list[Held]:
    """List every place where the bot holds a phrase that a review rejected or moved."""
    return [
        held
        for _, own, wanted in lists
        if any(row.refused or row.confirmed for entity in wanted for row in entity.rows)
        for held in platform.refused_in(project, overlaid(own, wanted, platform))
    ]


def _after_pruning(pruned: Project, dictionary: Dictionary, platform: Platform) -> list[_Lists]:
    """Read the bot again, and refuse it if a rejected phrase is left."""
    try:
        lists = _by_language(pruned, dictionary, platform)
        left = _rejected(pruned, lists, platform)
    except InputError as error:
        raise InputError("has a layout that cannot be pruned", _BY_HAND, error.path) from error
    for held in left:
        remedy = "Nothing was written. Remove it by hand."
        raise InputError(
            f"'{held.text}' cannot be removed", remedy, held.place.file.path, held.place.line
        )
    return lists


def _unknown(lists: list[_Lists], platform: Platform) -> tuple[Listing, ...]:
    return tuple(
        _listing(entity.name, row.value, phrase.text if phrase else None, place)
        for _, own, wanted in lists
        for entity, row, phrase in unknown_to(wanted, own, platform)
        if (place := (phrase or row).place) is not None
    )


def _listing(entity: str, value: str, phrase: str | None, place: Place) -> Listing:
    return Listing(entity, value, phrase, str(place.file.name), place.line)


def _listing_of(held: Held) -> Listing:
    return replace(_listing(held.entity, held.value, held.text, held.place), moved_to=held.moved_to)


def _add(
    project: Project, lists: list[_Lists], platform: Platform, shipped: Dictionary
) -> tuple[Export, dict[str, bytes]]:
    """Return the report and the changed files. This alters `lists`, so it is their last use."""
    warnings, added, notes = list[Finding](), list[Addition](), list[str]()
    merged: list[Entity] = []
    for code, own, wanted in lists:
        entities = overlaid(own, wanted, platform)
        for row in (row for e in entities for row in common_word_codes(e, base_language(code))):
            row.is_id |= row.place is not None  # The bot's author chose not to list it.
        # What the project already has is not this export's to judge.
        findings = [found for found in hold_to_limits(entities, platform) if found.file is None]
        warnings += refusing_errors(findings, platform)
        notes += platform.merge(project, entities, code)
        for entity in filter(lambda entity: entity.is_changed, entities):
            added += _additions(entity, code)
            for warning in entity.warnings:
                log.warning("%s: %s.", entity.name, warning)
        merged += entities
    if changes := project.changes():
        _verify(platform, project.with_changes(changes), merged)
        warn_of_everyday_words(shipped, merged, platform)
    dropped = (_listing_of(held) for entity in merged for held in entity.dropped)
    return Export("", tuple(warnings), tuple(added), tuple(notes), tuple(dropped)), changes


def _additions(entity: Entity, language: str) -> list[Addition]:
    return [
        Addition(entity.name, row.value, tuple(row.new_texts), row.place is None, language)
        for row in entity.rows
        if row.place is None or row.new_texts
    ]


def _verify(platform: Platform, result: Project, merged: list[Entity]) -> None:
    """Read the result back before it is saved: an unusual layout must not cost anyone a list."""
    found: dict[str, set[str]] = defaultdict(set)
    try:
        for row in (row for entity in platform.read(result) for row in entity.rows):
            found[row.value].update(map(spelling_key, (row.value, *row.texts, *row.hinted)))
    except InputError as error:
        raise InputError("has a layout that cannot be added to", _BY_HAND, error.path) from error
    for row in (row for entity in merged for row in entity.rows):
        if not found[row.value].issuperset(map(spelling_key, row.texts)):
            raise InputError(f"the phrases of '{row.value}' cannot be added", _BY_HAND, result.path)
