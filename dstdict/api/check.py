"""Checking lists."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from dstdict.api.outputs import warn_of_empty_slots
from dstdict.api.source import Source, read_source
from dstdict.checking.linter import limit_findings, list_findings
from dstdict.checking.own_files import as_typed
from dstdict.errors import InputError, counted, suggest
from dstdict.model.dictionary import bare_dictionary
from dstdict.platforms import PLATFORMS, format_named
from dstdict.platforms.base import Platform
from dstdict.platforms.findings import CODES, Finding
from dstdict.storage.decoding import reading_as
from dstdict.storage.files import StrPath

log = logging.getLogger(__name__)


def check(
    source: StrPath,
    *,
    platform: str | None = None,
    semantic: bool = False,
    ignore: Iterable[str] = (),
    format: str | None = None,
    language: str | None = None,
    vectors: StrPath | None = None,
    encoding: str | None = None,
) -> list[Finding]:
    """What is wrong with a source's lists, in the order of its files and lines.

    `platform` adds its limits, and a bot's export is held to its own platform's by default.
    """
    ignored = set(ignore)
    for code in ignored - set(CODES):
        raise InputError(f"unknown code '{code}'", suggest(code, CODES))
    target = PLATFORMS.get(format_named(platform)) if platform else None
    with reading_as(encoding):
        found = read_source(source, None, {"language": language, "vectors": vectors}, format)
        return _findings(found, target, semantic, ignored)


def _findings(
    found: Source, target: Platform | None, semantic: bool, ignored: set[str]
) -> list[Finding]:
    ontology, bot, path = found.require_ontology(), found.bot, found.recipe.ontology or found.path
    assert path
    slots = ontology.filled_slots
    values = sum(len(slot.values) for slot in slots.values())
    log.info("Read %s in %s.", counted(values, "value"), counted(len(slots), "slot"))
    warn_of_empty_slots(ontology)
    entities = (
        bot.entities if bot else as_typed(path, found.dictionary or bare_dictionary(ontology))
    )
    findings = [*list_findings(entities, bool(bot and bot.platform.misreads_yaml_scalars))]
    if bot:
        findings += bot.platform.lint(bot.project)
        target = target or bot.platform
    if target:
        findings += limit_findings(entities, target)
    if semantic:
        from dstdict.checking.semantic import semantic_findings

        findings += semantic_findings(entities, ontology, found.recipe)
    # Where slots share their synonyms, one fault is found under each slot, and reported once.
    is_shared = bool(bot and bot.platform.shares_synonyms)
    kept = {
        (f.code, f.problem, f.value, f.file, f.line, is_shared or f.slot): replace(
            f, file=f.file or str(path)
        )
        for f in findings
        if f.code not in ignored
    }
    return sorted(kept.values(), key=lambda found: (found.file, found.line or 0))
