"""What the platforms have in common: entities, their values, and each value's phrases.

Whatever was read from a file has a `place` there. Whatever has none is still to be written.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dstdict.model.dictionary import USER, Dictionary, Entry
from dstdict.platforms.projects.file import Node, Place


class Phrase(NamedTuple):
    text: str
    place: Place | None = None
    strength: float = math.inf  # finite for a generated phrase, which may be left out

    @property
    def is_own(self) -> bool:
        return self.strength == math.inf


@dataclass(slots=True)
class Row:
    value: str
    phrases: list[Phrase]
    place: Place | None = None
    id: str | None = None

    @property
    def texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]

    @property
    def new_texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases if phrase.place is None]


@dataclass(slots=True)
class Entity:
    name: str
    rows: list[Row]
    place: Place | None = None
    language: str | None = None
    slots: tuple[str, ...] = ()  # that it fills, where they have other names
    left_alone: str = ""  # what it is, if it is no list of values
    warnings: list[str] = field(default_factory=list)  # for whoever adds to it

    @property
    def slot(self) -> str:
        """What an ontology calls it."""
        return self.slots[0] if self.slots else self.name

    @property
    def is_changed(self) -> bool:
        return any(row.place is None or row.new_texts for row in self.rows)


def node_of(part: Row | Entity) -> Node:
    assert isinstance(part.place, Node)
    return part.place


def row_at(value: Node, phrases: Iterable[Node], id: str | None = None) -> Row:
    found = [Phrase(text, node) for node in phrases if (text := node.text)]
    return Row(value.required_text, found, value, id)


def entities_of(dictionary: Dictionary) -> list[Entity]:
    entities = []
    for name, values in dictionary.slots.items():
        slot = dictionary.ontology.slots.get(name)
        ids = {value: given.id for value, given in slot.values.items()} if slot else {}
        rows = [Row(v, [*_accepted(entries)], id=ids.get(v)) for v, entries in values.items()]
        entities.append(Entity(entity_name(dictionary, name), rows, slots=(name,)))
    return entities


def entity_name(dictionary: Dictionary, slot: str) -> str:
    given = dictionary.ontology.slots.get(slot)
    return (given and given.entity) or slot


def _accepted(entries: Iterable[Entry]) -> Iterator[Phrase]:
    for entry in entries:
        if entry.status == "accepted":
            score = -(entry.distance or 0) if entry.score is None else entry.score
            is_own = entry.reviewed or USER in entry.sources
            yield Phrase(entry.phrase, None, math.inf if is_own else score)


def joined(entities: Iterable[Entity]) -> list[Entity]:
    """One entity for each name, with one row for each value. The first of each keeps its place."""
    by_name: dict[str, Entity] = {}
    rows: dict[tuple[str, str], Row] = {}
    for entity in entities:
        whole = by_name.setdefault(entity.name, replace(entity, rows=[], slots=()))
        whole.slots += entity.slots
        for row in entity.rows:
            if known := rows.get((entity.name, row.value)):
                known.phrases = [*dict.fromkeys(known.phrases + row.phrases)]
            else:
                rows[entity.name, row.value] = Row(row.value, [*row.phrases], row.place, row.id)
                whole.rows.append(rows[entity.name, row.value])
    return list(by_name.values())
