"""Rasa 3.

A synonym only renames what an extractor has found. So each entity also gets a lookup table, and the
annotated examples without which `RegexEntityExtractor` ignores that table.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from dstdict.errors import InputError
from dstdict.model.ontology import base_language
from dstdict.model.phrases import spelling_key
from dstdict.platforms.base import Limits, Output, Platform
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Entity, Phrase
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import Lines, to_yaml
from dstdict.platforms.rasa_bot import Block, Bot, rasa_files
from dstdict.platforms.rasa_lint import dead_synonyms, shadowed_entries, word_prefixes

log = logging.getLogger(__name__)

_VERSION = {"version": "3.1"}
_INTENT = "inform"
_OUR_FILE = "data/dstdict.yml"
_PIPELINE = ("WhitespaceTokenizer", "RegexEntityExtractor", "EntitySynonymMapper")
_NEEDS = "RegexEntityExtractor before EntitySynonymMapper in the pipeline"


class Rasa(Platform):
    title = "Rasa"
    suffix = ".yml"
    shares_synonyms = True
    limits = Limits(
        name=lambda name: re.sub(r"[:()\[\]{}$]", "_", name),
        forbidden=r"\$\{|\\[uU]",  # its YAML reader expands both
        global_clash="error",
    )
    after_merging = f"Run `rasa train`, with {_NEEDS}."

    def read(self, project: Project) -> Iterator[Entity]:
        return Bot(project).entities()

    def recognises(self, project: Project) -> bool:
        return any(rasa_files(project))

    def lint(self, project: Project) -> Iterable[Finding]:
        bot = Bot(project)
        return [*dead_synonyms(bot), *shadowed_entries(bot)]

    def caveats(self, entities: list[Entity]) -> Iterator[Finding]:
        for entity in entities:
            for row in entity.rows:
                for phrase in (Phrase(row.value, row.place), *row.phrases):
                    if not re.fullmatch(r"\w(.*\w)?", phrase.text):
                        problem = f"a lookup table cannot match '{phrase.text}' standing alone"
                        remedy = "Set use_word_boundaries: false, or add a regex for it."
                        yield finding(
                            "never-fires", "warning", problem, remedy, entity, row, phrase
                        )

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        examples = [example for entity in entities for example in _annotated(entity)]
        blocks = [_block("synonym", *listed) for listed in _synonyms(entities).items()]
        tables = [_block("lookup", entity.name, _entries(entity)) for entity in entities]
        data = to_yaml(_VERSION | {"nlu": [_block("intent", _INTENT, examples), *blocks, *tables]})
        if suffix in (".yml", ".yaml"):
            return Output(data, f"Put it in your bot's data folder, and train with {_NEEDS}.")
        slots = {slot: _slot_data(entity) for entity in entities for slot in entity.slots}
        domain = {"intents": [_INTENT], "entities": [e.name for e in entities], "slots": slots}
        config = {
            "recipe": "default.v1",
            "assistant_id": "dstdict",
            "language": base_language(language),
        }
        files = {
            _OUR_FILE: data,
            "domain.yml": to_yaml(_VERSION | domain),
            "config.yml": to_yaml(config | {"pipeline": [{"name": name} for name in _PIPELINE]}),
        }
        return Output(files, "Run `rasa train nlu` in it, or merge into your bot with --into.")

    def merge(self, project: Project, entities: list[Entity], language: str) -> list[str]:
        bot, notes = Bot(project), list[str]()
        for entity in entities:
            if entity.is_changed and bot.is_never_said(entity.name):
                log.warning("%s: not merged, as no entity fills this slot.", entity.name)
                entity.rows = []
        items = _extend_synonyms(bot, entities)
        for entity in entities:
            is_dead = any(row.phrases for row in entity.rows) and entity.name not in bot.annotated
            if entity.name in bot.orphans and entity.place is not None:
                entity.warnings.append("no entity has these values, so its synonyms cannot fire")
            elif entity.is_changed or is_dead:
                items += _make_extractable(bot, entity, notes)
        if not items:
            return notes
        if bot.sections:
            usual = [s for s in bot.sections if "tests" not in s.file.name.parts] or bot.sections
            max(usual, key=lambda section: section.file.text.count("synonym:")).extend(items)
        elif project.container == "file":
            remedy = "Name the bot's folder, or its NLU file."
            raise InputError("has no training data to add to", remedy, project.path)
        else:
            name = PurePosixPath(bot.domains[0].file.name.parent, _OUR_FILE)
            project.create(name, to_yaml(_VERSION | {"nlu": items}))
        return notes


def _block(kind: str, name: str, examples: Iterable[str]) -> dict[str, Any]:
    return {kind: name, "examples": Lines("".join(f"- {example}\n" for example in examples))}


def _synonyms(entities: list[Entity]) -> dict[str, list[str]]:
    """A value that is also a synonym gets a block too, or it would be lost in the lookup table."""
    rows = [row for entity in entities for row in entity.rows]
    claimed = {spelling_key(text) for row in rows for text in row.new_texts}
    blocks: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        if row.place is None and not row.phrases and spelling_key(row.value) in claimed:
            blocks[row.value][spelling_key(row.value)] = row.value
    for row in rows:
        for text in row.new_texts:
            blocks[row.value].setdefault(spelling_key(text), text)
    return {value: list(texts.values()) for value, texts in blocks.items()}


def _entries(entity: Entity) -> list[str]:
    """Longest first: Rasa takes the first entry that matches."""
    values = [row.value for row in entity.rows]
    phrases = {spelling_key(text): text for row in entity.rows for text in row.texts}
    for value in values:
        phrases.pop(spelling_key(value), None)
    return sorted([*values, *phrases.values()], key=len, reverse=True)


def _annotated(entity: Entity) -> list[str]:
    texts = [*(row.value for row in entity.rows), *(t for row in entity.rows for t in row.texts)]
    usable = [text for text in texts if not re.search(r"[\[\]]", text)]
    usable.sort(key=lambda text: not text.replace(" ", "").isalnum())
    return [f"[{text}]({entity.name})" for text in usable[:2]]


def _slot_data(entity: Entity) -> dict[str, Any]:
    return {
        "type": "categorical",
        "values": [row.value for row in entity.rows],
        "mappings": [{"type": "from_entity", "entity": entity.name}],
    }


def _extend_synonyms(bot: Bot, entities: list[Entity]) -> list[dict[str, Any]]:
    """Returns the blocks for values that have none."""
    blocks = []
    for value, texts in _synonyms(entities).items():
        if value not in bot.synonyms:
            blocks.append(_block("synonym", value, texts))
        elif missing := _missing(texts, bot.synonyms[value]):
            _add_examples(bot.synonyms[value][0], missing, in_lookup=False)
    return blocks


def _make_extractable(bot: Bot, entity: Entity, notes: list[str]) -> list[dict[str, Any]]:
    """Returns the blocks that are new."""
    items, tables = [], bot.lookups.get(entity.name, [])
    blocks = [block for row in entity.rows for block in bot.synonyms.get(row.value, ())]
    listed = {*map(spelling_key, entries := _entries(entity))}
    if entity.place is None:  # it adopts the blocks that already name its values
        adopted = {spelling_key(p.text): p.text for block in blocks for p in block.phrases}
        entries += [text for key, text in adopted.items() if key not in listed]
    if missing := sorted(_missing(entries, tables), key=len, reverse=True):
        notes.append(f"{len(missing):,} to the lookup table of '{entity.name}'")
        if tables:
            _add_examples(tables[0], missing, in_lookup=True)
        else:
            items.append(_block("lookup", entity.name, missing))
    if entity.name not in bot.annotated and (examples := _annotated(entity)):
        notes.append(f"annotated examples of '{entity.name}' to the intent '{_INTENT}'")
        items.append(_block("intent", _INTENT, examples))
        _declare(bot, "intents", _INTENT, notes)
    _declare(bot, "entities", entity.name, notes)
    for slot in bot.slots:
        if slot.entity == entity.name:
            slot.values.extend(row.value for row in entity.rows if row.place is None)
    return items


def _declare(bot: Bot, section: str, name: str, notes: list[str]) -> None:
    """In the domain, where an item is a name, or a name with its options."""
    domains = [domain for domain in bot.domains if section in domain] or bot.domains
    is_declared = any(name in i or i.data == name for domain in domains for i in domain[section])
    if domains and not is_declared and (section, name) not in bot.declared:
        bot.declared.add((section, name))
        domains[0][section].extend([name])
        notes.append(f"'{name}' to the domain's {section}")


def _missing(texts: list[str], blocks: list[Block]) -> list[str]:
    known = {spelling_key(phrase.text) for block in blocks for phrase in block.phrases}
    return [text for text in texts if spelling_key(text) not in known]


def _add_examples(block: Block, texts: list[str], in_lookup: bool) -> None:
    """In a lookup table, a phrase goes before any entry that would take its first words."""
    if isinstance(block.examples.data, list):
        block.examples.extend(texts)
        return
    lines = (block.examples.data or "").rstrip().splitlines()
    first = {spelling_key(lines[i][1:]): i for i in reversed(range(len(lines))) if in_lookup}
    before = defaultdict(list)
    for text in texts:
        shadows = (first[prefix] for prefix in word_prefixes(text) if prefix in first)
        before[min(shadows, default=len(lines))].append(f"- {text}")
    merged = [line for i, old in enumerate([*lines, ""]) for line in (*before[i], old)]
    block.examples.set(Lines("\n".join(merged)))
