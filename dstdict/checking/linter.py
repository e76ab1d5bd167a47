"""Running the checks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dstdict.checking import rules
from dstdict.platforms.base import Platform
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.limiting import hold_to_limits
from dstdict.platforms.lists import Entity, joined, unplaced

_ALSO_FOUND_BY_RULES = {"duplicate", "ambiguous-phrase", "synonym-is-value"}


def list_findings(entities: Iterable[Entity], booleans_break: bool) -> Iterator[Finding]:
    for entity in entities:
        yield from rules.contested_phrases(entity)
        yield from rules.duplicates(entity)
        yield from rules.near_duplicates(entity)
        yield from rules.yaml_booleans(entity, "error" if booleans_break else "warning")


def limit_findings(entities: list[Entity], platform: Platform) -> Iterator[Finding]:
    """What an export to `platform` would say, at the lines that it would say it of."""
    placed = joined(entities)
    copies = [*map(unplaced, placed)]
    by_slot = {e.slot: e for e in placed}
    rows = {(slot, row.value): row for slot, entity in by_slot.items() for row in entity.rows}
    for found in hold_to_limits(copies, platform):
        if found.code not in _ALSO_FOUND_BY_RULES:
            row = rows.get((found.slot, found.value or ""))
            phrase = next((p for p in row.phrases if p.text == found.phrase), None) if row else None
            at = finding(found.code, "error", "", "", by_slot[found.slot], row, phrase)
            yield replace(found, file=at.file, line=at.line)
