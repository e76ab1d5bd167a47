"""Adding lists to a Rasa bot, with all that its synonyms need in order to fire."""

import logging
from collections import defaultdict
from typing import Any

from dstdict.errors import InputError, counted, some_of
from dstdict.model.phrases import spelling_key
from dstdict.platforms.lists import Entity
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import Lines, to_yaml
from dstdict.platforms.rasa.bot import Block, Bot
from dstdict.platforms.rasa.lint import word_prefixes
from dstdict.platforms.rasa.writing import (
    INTENT,
    OUR_FILE,
    VERSION,
    annotated_examples,
    block,
    lookup_entries,
    new_synonyms,
)

log = logging.getLogger(__name__)

_OF_NO_ENTITY = (
    "this file's synonyms for {values} cannot fire, as no lookup table or annotation has them."
    " Add their phrases to an entity's lookup table"
)
_FOR_CALM = (
    "its slot is filled from_llm, which does not use entities. Also give the slot a from_entity"
    " mapping (both at once need Rasa Pro 3.12), and put NLUCommandAdapter in the pipeline"
)


def add_to_bot(project: Project, entities: list[Entity]) -> list[str]:
    """Add whatever has no place yet, and return what else had to be added, in words."""
    bot, notes, extracted = project.once(Bot), list[str](), []
    for entity in entities:
        has_synonyms = any(row.is_wanted and row.kept_texts for row in entity.rows)
        if entity.is_changed and bot.is_never_said(entity.name):
            log.warning("%s: not merged, as no entity fills this slot.", entity.name)
            entity.rows = []
        elif entity.name in bot.orphans and entity.place is not None:
            values = some_of([row.value for row in entity.rows])
            entity.warnings.append(_OF_NO_ENTITY.format(values=values))
        elif entity.is_changed or has_synonyms:
            extracted.append(entity)
            if bot.is_filled_by_llm(entity.name):
                entity.warnings.append(_FOR_CALM)
    missing = {entity.name: _missing_entries(bot, entity) for entity in extracted}
    items = _extend_synonyms(bot, entities, {text for texts in missing.values() for text in texts})
    said = {row.value for entity in entities for row in entity.rows if row.new_texts}
    if names := [item["synonym"] for item in items if item["synonym"] not in said]:
        notes.append(f"synonyms that keep the spelling of {some_of(names)}")
    for entity in extracted:
        items += _make_extractable(bot, entity, missing[entity.name], notes)
    if items and bot.sections:
        max(bot.sections, key=lambda section: section.file.text.count("synonym:")).extend(items)
    elif items and project.container == "file":
        remedy = "Name the bot's folder, or its NLU file."
        raise InputError("has no training data to add to", remedy, project.path)
    elif items:
        project.create(bot.layout.root / OUR_FILE, to_yaml(VERSION | {"nlu": items}))
    return notes


def _missing_entries(bot: Bot, entity: Entity) -> list[str]:
    entries = lookup_entries(entity)
    if entity.place is None:  # A new entity adopts the synonym blocks that already name its values.
        listed = {*map(spelling_key, entries), *(key for row in entity.rows for key in row.refused)}
        blocks = [found for row in entity.rows for found in bot.synonyms.get(row.value, ())]
        adopted = {spelling_key(p.text): p.text for found in blocks for p in found.phrases}
        entries += [text for key, text in adopted.items() if key not in listed]
    return sorted(_missing(entries, bot.lookups.get(entity.name, [])), key=len, reverse=True)


def _extend_synonyms(
    bot: Bot, entities: list[Entity], newly_listed: set[str]
) -> list[dict[str, Any]]:
    """Add to the blocks that there are, and return new ones for the values that have none."""
    blocks = []
    for value, texts in new_synonyms(entities, newly_listed).items():
        if value not in bot.synonyms:
            blocks.append(block("synonym", value, texts))
        elif missing := _missing(texts, bot.synonyms[value]):
            _add_examples(bot.synonyms[value][0], missing, in_lookup=False)
    return blocks


def _make_extractable(
    bot: Bot, entity: Entity, missing: list[str], notes: list[str]
) -> list[dict[str, Any]]:
    """Fill the lookup table and the domain, and return the blocks that are new."""
    items = []
    if missing:
        notes.append(f"{counted(len(missing), 'phrase')} to the lookup table of '{entity.name}'")
        if tables := bot.lookups.get(entity.name):
            _add_examples(tables[0], missing, in_lookup=True)
        else:
            items.append(block("lookup", entity.name, missing))
    if entity.name not in bot.annotated and (examples := annotated_examples(entity)):
        notes.append(f"annotated examples of '{entity.name}' to the intent '{INTENT}'")
        items.append(block("intent", INTENT, examples))
        _declare(bot, "intents", INTENT, notes)
    _declare(bot, "entities", entity.name, notes)
    for slot in bot.slots:
        if slot.entity == entity.name:
            slot.values.extend(row.value for row in entity.rows if row.place is None)
    return items


def _declare(bot: Bot, section: str, name: str, notes: list[str]) -> None:
    """Add a name to the domain, where an item is a name, or a name with its options."""
    domains = [domain for domain in bot.domains if section in domain] or bot.domains
    is_declared = any(name in i or i.data == name for domain in domains for i in domain[section])
    if domains and not is_declared and (section, name) not in bot.declared:
        bot.declared.add((section, name))
        domains[0][section].extend([name])
        notes.append(f"'{name}' to the domain's {section}")


def _missing(texts: list[str], blocks: list[Block]) -> list[str]:
    known = {spelling_key(phrase.text) for found in blocks for phrase in found.phrases}
    return [text for text in texts if spelling_key(text) not in known]


def _add_examples(found: Block, texts: list[str], in_lookup: bool) -> None:
    """In a lookup table, a phrase goes before any entry that would take its first words."""
    if isinstance(found.examples.data, list):
        found.examples.extend(texts)
        return
    lines = (found.examples.data or "").rstrip().splitlines()
    first = {spelling_key(lines[i][1:]): i for i in reversed(range(len(lines))) if in_lookup}
    before = defaultdict(list)
    for text in texts:
        shadows = (first[prefix] for prefix in word_prefixes(text) if prefix in first)
        before[min(shadows, default=len(lines))].append(f"- {text}")
    merged = [line for i, old in enumerate([*lines, ""]) for line in (*before[i], old)]
    found.examples.set(Lines("\n".join(merged)))
