"""A Rasa project as it stands: its domain, synonym blocks, lookup tables and annotations.

A synonym block names no entity. It belongs to those whose slot, lookup table or annotations have
its value or, failing that, one of its phrases.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from dstdict.model.phrases import spelling_key
from dstdict.platforms.lists import Entity, Phrase, Row
from dstdict.platforms.projects.file import Line, Node
from dstdict.platforms.projects.project import Project
from dstdict.storage.files import tidy
from dstdict.storage.schema import as_text

_ANNOTATION = re.compile(
    r"\[([^\[\]]++)\](?:\(([^:()]++)(?::([^()]++))?\)|(\{[^{}]++\}|\[\{[^\[\]]++\]))"
)
_DOMAIN_KEYS = ("version", "intents", "entities", "responses", "actions", "session_config")
_UNHEARD_MAPPINGS = {"custom", "controlled", "from_intent", "from_trigger_intent"}


@dataclass
class Block:
    """A `synonym:` or a `lookup:`."""

    name: Node
    examples: Node
    phrases: list[Phrase]


@dataclass
class Slot:
    key: Node
    values: Node
    entity: str
    is_heard: bool  # and not set by an action or an intent alone


@dataclass
class Annotation:
    entity: str
    phrase: Phrase
    value: str


class Bot:
    def __init__(self, project: Project) -> None:
        self.sections: list[Node] = []
        self.domains: list[Node] = []
        self.slots: list[Slot] = []
        self.synonyms: dict[str, list[Block]] = defaultdict(list)
        self.lookups: dict[str, list[Block]] = defaultdict(list)
        self.annotations: list[Annotation] = []
        self.patterned: set[str] = set()
        self.declared: set[tuple[str, str]] = set()  # what a merge has added to the domain
        for root in rasa_files(project):
            if "nlu" in root:
                self._read_training_data(root["nlu"])
            if _is_domain(root):
                self._read_domain(root)
        self.annotated = {annotation.entity for annotation in self.annotations}
        self.orphans: set[str] = set()  # entities that are only a file's name
        self.rows: dict[str, dict[str, Row]] = defaultdict(dict)
        self._gather_rows()

    def _read_training_data(self, section: Node) -> None:
        self.sections.append(section)
        for item in section:
            phrases = list(_examples(item["examples"]))
            for kind, blocks in (("synonym", self.synonyms), ("lookup", self.lookups)):
                if kind in item:
                    block = Block(item[kind], item["examples"], phrases)
                    blocks[item[kind].required_text].append(block)
            if "intent" in item:
                self.annotations += [found for phrase in phrases for found in _annotations(phrase)]
            if "regex" in item:
                self.patterned.add(item["regex"].text)

    def _read_domain(self, root: Node) -> None:
        self.domains.append(root)
        for key, slot in root["slots"].items():
            if slot["type"].text == "categorical":
                entities = filter(None, (mapping["entity"].text for mapping in slot["mappings"]))
                ways = {mapping["type"].text for mapping in slot["mappings"]}
                is_heard = not ways or not ways <= _UNHEARD_MAPPINGS
                self.slots.append(Slot(key, slot["values"], next(entities, key.text), is_heard))

    def _gather_rows(self) -> None:
        for slot in self.slots:
            for value in filter(lambda value: value.text, slot.values):
                self.rows[slot.entity].setdefault(value.text, Row(value.text, [], value))
        for a in filter(lambda a: a.value != a.phrase.text, self.annotations):
            self.rows[a.entity].setdefault(a.value, Row(a.value, [], a.phrase.place))
        self._assign_synonyms()
        for a in filter(lambda a: a.value != a.phrase.text, self.annotations):
            row = self.rows[a.entity][a.value]
            if spelling_key(a.phrase.text) not in map(spelling_key, row.texts):
                row.phrases.append(a.phrase)
        for entity, blocks in self.lookups.items():
            rows, listed = self.rows[entity], [p for block in blocks for p in block.phrases]
            texts = {phrase.text for phrase in listed}
            known = {spelling_key(text) for row in rows.values() for text in row.texts}
            known |= {spelling_key(value) for value in rows if value not in texts}
            for phrase in listed:
                if spelling_key(phrase.text) not in known:
                    rows.setdefault(phrase.text, Row(phrase.text, [], phrase.place))

    def _assign_synonyms(self) -> None:
        exactly: dict[str, dict[str, None]] = defaultdict(dict)
        loosely: dict[str, dict[str, None]] = defaultdict(dict)
        values = ((entity, value) for entity, rows in self.rows.items() for value in rows)
        for entity, text in (*values, *self.extractable()):
            exactly[text][entity] = loosely[spelling_key(text)][entity] = None
        # A lookup table that is named after no entity only makes features.
        declared = self.annotated | {slot.entity for slot in self.slots}
        for value, blocks in self.synonyms.items():
            for block in blocks:
                holders = [loosely[spelling_key(phrase.text)] for phrase in block.phrases]
                owners = exactly[value] or loosely[spelling_key(value)]
                owners = owners or {entity: None for found in holders for entity in found}
                owners = {entity: None for entity in owners if entity in declared} or owners
                if not owners:
                    owners = {block.name.file.name.stem: None}
                    self.orphans.update(owners)
                for entity in owners:
                    row = self.rows[entity].setdefault(value, Row(value, [], block.name))
                    row.phrases += [
                        phrase
                        for phrase, found in zip(block.phrases, holders, strict=True)
                        if entity in found or found.keys().isdisjoint(owners)
                    ]

    def is_never_said(self, entity: str) -> bool:
        """It is only a slot that the bot's own logic fills."""
        slots = [slot for slot in self.slots if slot.entity == entity]
        is_used = entity in self.annotated or entity in self.lookups
        return bool(slots) and not is_used and not any(slot.is_heard for slot in slots)

    def extractable(self) -> Iterator[tuple[str, str]]:
        """Each entity with each text that its lookup tables or annotations have."""
        for entity, blocks in self.lookups.items():
            yield from ((entity, phrase.text) for block in blocks for phrase in block.phrases)
        yield from ((found.entity, found.phrase.text) for found in self.annotations)

    def entities(self) -> Iterator[Entity]:
        """One for each categorical slot, and one for each other entity that has a list."""
        for name, rows in self.rows.items():
            slots = [slot for slot in self.slots if slot.entity == name]
            declared = [{value.text for value in slot.values} for slot in slots]
            for slot, own in zip(slots, declared, strict=True):
                foreign = set().union(*declared) - own
                listed = [row for row in rows.values() if row.value not in foreign]
                yield Entity(name, listed, slot.key, slots=(slot.key.text,))
            if rows and not slots:
                yield Entity(name, list(rows.values()), next(iter(rows.values())).place)
        for name in sorted(self.patterned - set(self.rows)):
            yield Entity(name, [], self.sections[0], left_alone="a regex")


def rasa_files(project: Project) -> Iterator[Node]:
    for file in project.mentioning(("nlu:", "slots:", "intents:"), "yaml"):
        root = file.root
        if ("nlu" in root and isinstance(root["nlu"].data, list | None)) or _is_domain(root):
            yield root


def _is_domain(root: Node) -> bool:
    """An ontology has `slots` too, but they have no `type`."""
    if not isinstance(root.data, dict):
        return False
    if not isinstance(root["slots"].data, dict):
        intents = root["intents"].data
        return isinstance(intents, list) and not any("name" in item for item in root["intents"])
    slots = [slot for _, slot in root["slots"].items() if "type" in slot]
    has_its_keys = any(key in root for key in _DOMAIN_KEYS)
    return any(has_its_keys or "mappings" in slot for slot in slots)


def _examples(node: Node) -> Iterator[Phrase]:
    if isinstance(node.data, list):
        texts = (item["text"] if isinstance(item.data, dict) else item for item in node)
        yield from (Phrase(tidy(text.data), text) for text in texts if isinstance(text.data, str))
    elif isinstance(node.data, str):
        for number, line in enumerate(node.data.split("\n"), node.line + 1):
            if line.startswith("-") and (text := tidy(line[1:])):
                yield Phrase(text, Line(node.file, number))


def _annotations(example: Phrase) -> Iterator[Annotation]:
    for text, entity, value, braces in _ANNOTATION.findall(example.text):
        labels = [{"entity": entity, "value": value}]
        with suppress(ValueError, RecursionError):
            labels = json.loads(braces if braces.startswith("[") else f"[{braces}]") or labels
        phrase = Phrase(tidy(text), example.place)
        for label in filter(lambda label: isinstance(label, dict), labels):
            name, given = label.get("entity"), as_text(label.get("value")) or phrase.text
            if name and phrase.text and isinstance(name, str) and isinstance(given, str):
                yield Annotation(name, phrase, given)
