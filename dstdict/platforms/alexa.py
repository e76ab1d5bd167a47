"""Alexa: a skill's interaction models, a `types` fragment, or one slot type."""

import re
from collections.abc import Iterator
from typing import Any

from dstdict.platforms.base import Limits, NoRoomError, Output, Platform, identifier, json_text
from dstdict.platforms.lists import Entity, Row, row_at
from dstdict.platforms.projects.file import File, Node
from dstdict.platforms.projects.project import Project

_LOCALE = re.compile(r"[a-z]{2}[-_][A-Z]{2}")
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def _type_name(name: str) -> str:
    """A name has only letters and `_`. A dot is for extending a built-in type: `AMAZON.City`."""
    if re.fullmatch(r"AMAZON\.[A-Za-z_]+", name):
        return name
    spelt = re.sub(r"_?([0-9])_?", lambda digit: f" {_DIGITS[int(digit[1])]} ", name)
    return identifier(spelt, "a-zA-Z_")


class Alexa(Platform):
    title = "Alexa"
    suffix = ".json"
    limits = Limits(
        name=_type_name,
        value_length=140,
        phrase_length=140,
        values=50_000,
    )
    after_merging = "Run `ask deploy`, or drop the model into Interaction Model > JSON Editor."

    def read(self, project: Project) -> Iterator[Entity]:
        for file in project.mentioning(('"valueSupplier"',), "json"):
            for node in file.root.search("name", "valueSupplier"):
                yield Entity(node["name"].text, [], node, _locale(file), left_alone="a catalog")
        for node in filter(_is_slot_type, project.search("values", "name")):
            rows = [
                row_at(value["name"]["value"], value["name"]["synonyms"], value["id"].text or None)
                for value in node["values"]
            ]
            yield Entity(node["name"].required_text, rows, node["values"], _locale(node.file))

    def recognises(self, project: Project) -> bool:
        return any(self.read(project)) or any(project.search("invocationName", "intents"))

    def languages(self, project: Project) -> Iterator[str]:
        return filter(None, (_locale(n.file) for n in project.search("invocationName", "intents")))

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        advice = "Put these types under interactionModel.languageModel.types, or use --into."
        return Output(json_text({"types": [*map(self._type_data, entities)]}), advice)

    def row_data(self, row: Row) -> dict[str, Any]:
        name = {"value": row.value} | ({"synonyms": row.texts} if row.phrases else {})
        return ({"id": row.id} if row.id else {}) | {"name": name}

    def _type_data(self, entity: Entity) -> dict[str, Any]:
        return {"name": entity.name, "values": [*map(self.row_data, entity.rows)]}

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        models = [*project.search("invocationName", "intents")] or [*project.search("types")]
        models = [model for model in models if _locale(model.file) in (None, language)]
        if not models:
            raise NoRoomError
        models[0]["types"].extend([self._type_data(entity)])


def _is_slot_type(node: Node) -> bool:
    values = node["values"].data
    return isinstance(values, list) and (
        any("name" in value and "value" in value["name"] for value in node["values"])
        if values
        else "types" in node.location
    )


def _locale(file: File) -> str | None:
    return file.name.stem if _LOCALE.fullmatch(file.name.stem) else None
