"""A Rasa project as it stands: its domain, synonym blocks, lookup tables and annotations.

A synonym block names no entity. It belongs to those whose slot, lookup table or annotations have
its value or, failing that, one of its phrases.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from dstdict.model.phrases import name_key, spelling_key
from dstdict.platforms.lists import Entity, Phrase, Row
from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project
from dstdict.platforms.rasa.examples import Annotation, annotations_in, examples_in
from dstdict.platforms.rasa.layout import layout_of
from dstdict.platforms.rasa.open_entities import NAMES, what_is_open

_CATEGORICAL = {"categorical", "rasa.shared.core.slots.CategoricalSlot"}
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
    mappings: set[str]  # their types

    @property
    def is_heard(self) -> bool:
        """False if only an action or an intent sets it."""
        return not self.mappings or not self.mappings <= _UNHEARD_MAPPINGS


class Bot:
    """Get it with `project.once(Bot)`. Its rows are then shared, so change only copies of them."""

    def __init__(self, project: Project) -> None:
        self.layout = project.once(layout_of)
        self.sections, self.domains = self.layout.training_data, self.layout.domains
        self.slots: list[Slot] = []
        self.synonyms: dict[str, list[Block]] = defaultdict(list)
        self.lookups: dict[str, list[Block]] = defaultdict(list)
        self.annotations: list[Annotation] = []
        self.patterned: set[str] = set()
        self.declared: set[tuple[str, str]] = set()  # what a merge has added to the domain
        for section in self.sections:
            self._read_training_data(section)
        self._read_slots()
        self._is_calm = any(
            "\nflows:" in f"\n{file.text}" for file in project.mentioning(("flows:",), "yaml")
        )
        self.annotated = {annotation.entity for annotation in self.annotations}
        self.orphans: set[str] = set()  # entities that are only a file's name
        self.rows: dict[str, dict[str, Row]] = defaultdict(dict)
        self._plain: dict[str, list[Phrase]] = defaultdict(list)  # annotations that name no value
        for annotation in filter(lambda a: not a.is_synonym, self.annotations):
            self._plain[annotation.entity].append(annotation.phrase)
        self.open = {
            entity: what
            for entity, phrases in self._plain.items()
            if all(slot.entity != entity for slot in self.slots)
            and (what := what_is_open(entity, {phrase.text for phrase in phrases}))
        }
        self._gather_rows()
        self._add_annotated_values()
        for entity, text in self.extractable():
            if row := self.rows.get(entity, {}).get(text):
                row.is_said = True

    def _read_training_data(self, section: Node) -> None:
        for item in section:
            phrases = list(examples_in(item["examples"]))
            for kind, blocks in (("synonym", self.synonyms), ("lookup", self.lookups)):
                if kind in item:
                    block = Block(item[kind], item["examples"], phrases)
                    blocks[item[kind].required_text].append(block)
            if "intent" in item:
                self.annotations += [
                    found for phrase in phrases for found in annotations_in(phrase)
                ]
            if "regex" in item:
                self.patterned.add(item["regex"].text)

    def _read_slots(self) -> None:
        in_forms = _mappings_in_forms(self.domains)
        for key, slot in (pair for root in self.domains for pair in root["slots"].items()):
            if slot["type"].text in _CATEGORICAL:
                mappings = [*slot["mappings"], *in_forms[key.text]]
                entities = filter(None, (mapping["entity"].text for mapping in mappings))
                ways = {mapping["type"].text for mapping in mappings}
                self.slots.append(Slot(key, slot["values"], next(entities, key.text), ways))

    def _gather_rows(self) -> None:
        for slot in self.slots:
            for value in filter(lambda value: value.text, slot.values):
                self.rows[slot.entity].setdefault(value.text, Row(value.text, [], value))
        for a in filter(lambda a: a.is_synonym, self.annotations):
            self.rows[a.entity].setdefault(a.value, Row(a.value, [], a.phrase.place))
        self._assign_synonyms()
        for a in filter(lambda a: a.is_synonym, self.annotations):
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
                    row = Row(phrase.text, [], phrase.place, is_unattached=True)
                    rows.setdefault(phrase.text, row)

    def _add_annotated_values(self) -> None:
        """Read `[low](priority)` as a value, unless it is a synonym or the entity is open."""
        for entity, phrases in self._plain.items():
            counts, rows = Counter(p.text for p in phrases), self.rows.get(entity, {})
            if not rows and (entity in self.open or entity in self.patterned):
                continue
            known = {
                spelling_key(text) for row in rows.values() for text in (row.value, *row.texts)
            }
            spellings: dict[str, list[Phrase]] = defaultdict(list)
            for phrase in phrases:
                spellings[spelling_key(phrase.text)].append(phrase)
            for key in filter(lambda key: key not in known, spellings):
                usual = max(spellings[key], key=lambda phrase: self._worth(entity, phrase, counts))
                self.rows[entity][usual.text] = Row(usual.text, [], usual.place)

    def _worth(self, entity: str, phrase: Phrase, counts: Counter[str]) -> tuple[bool, int, bool]:
        """Rank a value's spellings. A name keeps its capitals, and a word its commonest form."""
        has_capitals = phrase.text != phrase.text.lower()
        is_name = self.open.get(entity) == NAMES or name_key(entity).endswith("name")
        return is_name and has_capitals, counts[phrase.text], not has_capitals

    def _assign_synonyms(self) -> None:
        exactly: dict[str, dict[str, None]] = defaultdict(dict)
        loosely: dict[str, dict[str, None]] = defaultdict(dict)
        values = ((entity, value) for entity, rows in self.rows.items() for value in rows)
        for entity, text in (*values, *self.extractable()):
            exactly[text][entity] = loosely[spelling_key(text)][entity] = None
        # A lookup table that is named after no entity only makes features.
        declared = self.annotated | {slot.entity for slot in self.slots}
        # That `number` happens to annotate "2" does not give it the synonyms of a rating `2`.
        only_sampled = self.open.keys() - self.rows.keys() - self.lookups.keys()
        for value, blocks in self.synonyms.items():
            for block in blocks:
                holders = [loosely[spelling_key(phrase.text)] for phrase in block.phrases]
                owners = exactly[value] or loosely[spelling_key(value)]
                owners = owners or {entity: None for found in holders for entity in found}
                owners = {entity: None for entity in owners if entity not in only_sampled} or owners
                owners = {entity: None for entity in owners if entity in declared} or owners
                # An entity that lists "12" as a synonym of `large` has not the value `12` too.
                holding = {e: None for e in owners if any(e in found for found in holders)}
                owners = {
                    e: None
                    for e in owners
                    if not holding or e in holding or value in self.rows.get(e, ())
                }
                if not owners:
                    owners = {block.name.file.name.stem: None}
                    self.orphans.update(owners)
                for entity in owners:
                    row = self.rows[entity].setdefault(value, Row(value, [], block.name))
                    row.phrases += [
                        phrase
                        for phrase, found in zip(block.phrases, holders, strict=True)
                        if (entity in found or found.keys().isdisjoint(owners))
                        # A name's own lower case is there only to restore its capitals.
                        and (phrase.text != value.lower() or phrase.text == value)
                    ]

    def is_never_said(self, entity: str) -> bool:
        """True if it is only a slot that the bot's own logic fills."""
        slots = [slot for slot in self.slots if slot.entity == entity]
        is_used = entity in self.annotated or entity in self.lookups
        return bool(slots) and not is_used and not any(slot.is_heard for slot in slots)

    def is_filled_by_llm(self, entity: str) -> bool:
        """True if a CALM bot's model fills its slot, as it does one with no mappings."""
        ways = [slot.mappings for slot in self.slots if slot.entity == entity]
        unmapped = self._is_calm and set() in ways
        return unmapped or any("from_llm" in own and "from_entity" not in own for own in ways)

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
                place, kind = (
                    next(iter(rows.values())).place,
                    "names" * (self.open.get(name) == NAMES),
                )
                yield Entity(name, list(rows.values()), place, kind=kind or None)
        for name in sorted(self.patterned - set(self.rows)):
            yield Entity(name, [], self.sections[0], left_alone="a regex")


def _mappings_in_forms(domains: list[Node]) -> dict[str, list[Node]]:
    """Rasa 2 keeps a slot's mappings in each form that asks for it, and not under the slot."""
    found: dict[str, list[Node]] = defaultdict(list)
    for _, form in (pair for root in domains for pair in _items_if_any(root["forms"])):
        # Rasa 2.0 has the slots straight under the form, and Rasa 3 has only a list of their names.
        holders = [form, form["required_slots"]] if "required_slots" in form else [form]
        for name, mappings in (pair for holder in holders for pair in _items_if_any(holder)):
            found[name.text] += mappings if isinstance(mappings.data, list) else ()
    return found


def _items_if_any(node: Node) -> Iterator[tuple[Node, Node]]:
    return node.items() if isinstance(node.data, dict) else iter(())
