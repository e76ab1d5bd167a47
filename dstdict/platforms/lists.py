"""What the platforms have in common: entities, their values, and each value's phrases.

Whatever was read from a file has a `place` there. Whatever has none is still to be written.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dstdict.model.dictionary import Dictionary, Entry
from dstdict.model.ontology import Value
from dstdict.model.phrases import spelling_key
from dstdict.platforms.projects.file import Node, Place

_PLAIN = Value.model_construct()


class Phrase(NamedTuple):
    text: str
    place: Place | None = None
    strength: float = math.inf  # finite for a generated phrase, which may be left out

    @property
    def is_own(self) -> bool:
        return self.strength == math.inf


class Held(NamedTuple):
    """A place where a bot holds a phrase that a review rejected, or moved to another value."""

    entity: str
    value: str
    text: str
    place: Place
    moved_to: str | None


@dataclass(slots=True)
class Row:
    value: str
    phrases: list[Phrase]
    place: Place | None = None
    id: str | None = None
    is_id: bool = False  # Nobody says the value, so it is never listed as a phrase.
    is_said: bool = False  # The bot matches the value itself, though no phrase here repeats it.
    is_unattached: bool = False  # It is only a line of a lookup table, which no value claims.
    say: str | None = None  # The format gives this phrase as the way in which the value is said.
    hinted: tuple[str, ...] = ()  # Our own earlier hint has these. They are not the user's.
    # The rest come from the dictionary. `refused` maps the spelling keys of rejected phrases to
    # the value that each was moved to, and `confirmed` has the phrases that a person accepted.
    is_wanted: bool = False
    is_emptied: bool = False  # It had synonyms of its own, and a review has left it no phrase.
    refused: dict[str, str | None] = field(default_factory=dict)
    confirmed: tuple[str, ...] = ()

    @property
    def texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases]

    @property
    def new_texts(self) -> list[str]:
        return [phrase.text for phrase in self.phrases if phrase.place is None]

    @property
    def kept_texts(self) -> list[str]:
        return [text for text in self.texts if spelling_key(text) not in self.refused]

    def refused_among(self, phrases: Iterable[Phrase], entity: str) -> Iterator[Held]:
        for text, place, _ in phrases if self.refused else ():
            if place is not None and (key := spelling_key(text)) in self.refused:
                yield Held(entity, self.value, text, place, self.refused[key])


@dataclass(slots=True)
class Entity:
    name: str
    rows: list[Row]
    place: Place | None = None
    language: str | None = None
    slots: tuple[str, ...] = ()  # that it fills, where they have other names
    left_alone: str = ""  # what it is, if it is no list of values
    warnings: list[str] = field(default_factory=list)  # for whoever adds to it
    kind: str | None = None  # the slot's kind, where the bot shows it
    say: str | None = None  # how it is said, where its name is a path such as `HassTurnOn.colour`
    never: tuple[str, ...] = ()  # These phrases stand for none of its values.
    description: str = ""
    dropped: list[Held] = field(default_factory=list)  # what a merge took out of its earlier hint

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
        given = slot.values if slot else {}
        rows = [_row_of(v, entries, given.get(v) or _PLAIN) for v, entries in values.items()]
        never = _never_any_value(given.values(), rows)
        entity = Entity(entity_name(dictionary, name), rows, slots=(name,), never=never)
        entities.append(replace(entity, description=slot.description) if slot else entity)
    return entities


def _row_of(value: str, entries: tuple[Entry, ...], given: Value) -> Row:
    decided = [entry for entry in entries if entry.reviewed]
    refused = dict.fromkeys(spelling_key(e.phrase) for e in decided if e.status == "rejected")
    phrases = [*_accepted(entries)]
    return Row(
        value,
        phrases,
        id=given.id,
        # A value that has other phrases can do without its name, if a review rejects that.
        is_id=given.is_only_an_id(value) or (bool(phrases) and spelling_key(value) in refused),
        is_wanted=True,
        is_emptied=bool(given.synonyms and refused and not phrases),
        refused=refused,
        confirmed=tuple(entry.phrase for entry in decided if entry.status == "accepted"),
    )


def _never_any_value(given: Iterable[Value], rows: list[Row]) -> tuple[str, ...]:
    """List what is `never` for some value, and is no phrase of any other."""
    if not (never := dict.fromkeys(phrase for value in given for phrase in value.never)):
        return ()
    said = {spelling_key(text) for row in rows for text in (row.value, *row.texts)}
    return tuple(phrase for phrase in never if spelling_key(phrase) not in said)


def entity_name(dictionary: Dictionary, slot: str) -> str:
    given = dictionary.ontology.slots.get(slot)
    return (given and given.entity) or slot


def _accepted(entries: Iterable[Entry]) -> Iterator[Phrase]:
    for entry in entries:
        if entry.status == "accepted":
            score = -(entry.distance or 0) if entry.score is None else entry.score
            yield Phrase(entry.phrase, None, math.inf if entry.is_users else score)


def joined(entities: Iterable[Entity]) -> list[Entity]:
    """Make one entity of each name, and one row of each value. The first keeps its place."""
    by_name: dict[str, Entity] = {}
    rows: dict[tuple[str, str], Row] = {}
    for entity in entities:
        whole = by_name.setdefault(entity.name, replace(entity, rows=[], slots=(), dropped=[]))
        whole.slots += entity.slots
        for row in entity.rows:
            if known := rows.get((entity.name, row.value)):
                known.phrases = [*dict.fromkeys(known.phrases + row.phrases)]
                known.refused = known.refused | row.refused
                known.confirmed += row.confirmed
            else:
                rows[entity.name, row.value] = replace(row, phrases=[*row.phrases])
                whole.rows.append(rows[entity.name, row.value])
    return list(by_name.values())


def unplaced(entity: Entity) -> Entity:
    """Copy an entity that was read from a file, as though it were still to be written."""
    rows = [
        replace(row, place=None, phrases=[phrase._replace(place=None) for phrase in row.phrases])
        for row in entity.rows
    ]
    return replace(entity, place=None, rows=rows, slots=entity.slots or (entity.name,))
