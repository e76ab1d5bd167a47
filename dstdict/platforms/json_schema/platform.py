"""Schemas as a `Platform`. Their enums belong to a program, so a merge writes only hints."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from dstdict.errors import InputError, counted, some_of
from dstdict.model.phrases import name_key, spelling_key
from dstdict.platforms.base import Limits, Output, Platform, json_text
from dstdict.platforms.json_schema import hints
from dstdict.platforms.json_schema.documents import holds_schemas, may_hold_schemas
from dstdict.platforms.json_schema.members import Member
from dstdict.platforms.json_schema.naming import slots_of
from dstdict.platforms.json_schema.properties import Property, Survey
from dstdict.platforms.lists import Entity, Held, Phrase, Row
from dstdict.platforms.projects.file import File, Node
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import to_yaml

log = logging.getLogger(__name__)


class JsonSchema(Platform):
    title = "JSON Schema"
    suffix = ".json"
    limits = Limits()
    has_only_hints = True
    signature = "Exported by dstdict."
    after_merging = "If a program generates this schema, merge again each time that it does."

    def read(self, project: Project) -> Iterator[Entity]:
        for name, properties in project.once(_slots).items():
            own_name, rows = properties[0].path[-1], _rows(properties)
            yield Entity(
                name,
                rows,
                rows[0].place,
                say=own_name if own_name != name else None,
                description=next(filter(None, (p.description for p in properties)), ""),
            )

    def recognises(self, project: Project) -> bool:
        return any(map(self.sets_aside, project.files))

    def sets_aside(self, file: File) -> bool:
        with suppress(InputError):  # A broken file may be anyone's.
            return may_hold_schemas(file) and holds_schemas(file.root)
        return False

    def skipped(self, project: Project) -> Iterable[str]:
        return project.once(Survey).skipped

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        schema = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$comment": self.signature,
            "type": "object",
            "properties": {entity.name: _property_data(entity) for entity in entities},
        }
        advice = "Use it as a tool's parameters, or add the hints to your own schema with --into."
        return Output((to_yaml if suffix in (".yaml", ".yml") else json_text)(schema), advice)

    def refused_in(self, project: Project, entities: list[Entity]) -> Iterator[Held]:
        """A title is never pruned, and a merge drops a rejected phrase from a hint unasked."""
        return iter(())

    def merge(self, project: Project, entities: list[Entity], language: str) -> list[str]:
        slots, notes = project.once(_slots), []
        # Several slots have one hint where it stands in the definition that they refer to.
        sharing: dict[object, list[tuple[Entity, Property]]] = defaultdict(list)
        for entity in _in_schema(entities):
            for found in slots[entity.name]:
                sharing[found.hint_place.file, found.hint_place.location].append((entity, found))
        new: dict[tuple[str, str], list[str]] = defaultdict(list)
        for users in sharing.values():
            place, name = users[0][1].hint_place, users[0][0].name
            before, after = hints.hint_in(_description(place)), _hint_for(users)
            if before == after:
                continue
            _write_hint(place, hints.hint_text(after))
            gained, lost = _only_in(after, before), _only_in(before, after)
            for value, text in gained:
                new[name, value].append(text)
            users[0][0].dropped += [Held(name, value, text, place, None) for value, text in lost]
            if not gained and not lost:
                notes.append(f"a new order to the hint of '{name}'")
        for entity in entities:
            for row in entity.rows:
                texts = dict.fromkeys(new[entity.name, row.value])
                row.phrases = [*map(Phrase, texts)]
        return notes


def _slots(project: Project) -> dict[str, list[Property]]:
    return slots_of(project.once(Survey).properties)


def _rows(properties: list[Property]) -> list[Row]:
    rows: list[Row] = []
    for found in properties:
        known = {row.value for row in rows}
        rows += [_row(member) for member in found.members if member.value.text not in known]
    by_value = {row.value: row for row in rows[::-1]}
    for found in properties:
        for value, texts in hints.hint_in(_description(found.hint_place)).items():
            if row := by_value.get(value):
                row.hinted += tuple(text for text in texts if text not in row.hinted)
    return rows


def _row(member: Member) -> Row:
    row = Row(member.value.text, [], member.value)
    if member.title and name_key(member.title.text) != name_key(row.value):
        row.say, row.phrases = member.title.text, [Phrase(member.title.text, member.title)]
    return row


def _description(place: Node) -> str:
    return place.data if isinstance(place.data, str) else ""


def _property_data(entity: Entity) -> dict[str, Any]:
    values = [row.value for row in entity.rows]
    hint = hints.hint_text(_best(entity.name, {row.value: row.phrases for row in entity.rows}))
    description = entity.description + hints.gap_after(entity.description) * bool(hint) + hint
    data: dict[str, Any] = {"type": "string", "enum": values}
    if set(values) == {"true", "false"}:
        data = {"type": "boolean", "enum": [value == "true" for value in values]}
    return data | ({"description": description} if description else {})


def _in_schema(entities: list[Entity]) -> Iterator[Entity]:
    """Yield the slots that both sides have, and drop the values that their enums lack."""
    if absent := [entity.name for entity in entities if entity.place is None]:
        log.warning("Not merged, as the schema has no enum of that name: %s.", some_of(absent))
    for entity in entities:
        is_wanted = entity.place is not None and any(row.is_wanted for row in entity.rows)
        if is_wanted and (new := [row.value for row in entity.rows if row.place is None]):
            log.warning(
                "%s: these values are not merged, as the enum lacks them: %s.",
                entity.name,
                some_of(new),
            )
        entity.rows = [row for row in entity.rows if row.place is not None]
        if is_wanted:
            yield entity


def _hint_for(users: list[tuple[Entity, Property]]) -> hints.Hint:
    """A title needs no hint, since it stands in the schema already."""
    phrases: dict[str, list[Phrase]] = {m.value.text: [] for m in users[0][1].members}
    rows = [row for entity, _ in users for row in entity.rows if row.value in phrases]
    refused = {(row.value, key) for row in rows for key in row.refused}
    for row in rows:
        new = (phrase for phrase in row.phrases if phrase.place is None)
        phrases[row.value] += [p for p in new if (row.value, spelling_key(p.text)) not in refused]
    return _best(users[0][0].name, phrases)


def _best(slot: str, phrases: dict[str, list[Phrase]]) -> hints.Hint:
    hint = hints.best_phrases(phrases)
    left = (value for value in phrases if value not in hint)
    if count := sum(bool(hints.best_phrases({value: phrases[value]})) for value in left):
        log.info("%s: the hint has no room for %s.", slot, counted(count, "value"))
    return hint


def _only_in(hint: hints.Hint, other: hints.Hint) -> list[tuple[str, str]]:
    return [
        (v, text) for v, texts in hint.items() for text in texts if text not in other.get(v, ())
    ]


def _write_hint(place: Node, hint: str) -> None:
    if place.is_null:
        place.set(hint)
    elif not isinstance(place.data, str):
        raise place.error("is not text, so it cannot take a hint", "Make it text, or remove it.")
    elif not (earlier := hints.find_hint(place.data)):
        place.amend("", hints.gap_after(place.data) + hint)
    elif hint:
        place.amend(earlier["hint"], hint)
    elif earlier[0] == place.data:
        place.remove_key()
    else:
        place.amend(earlier[0], "")
