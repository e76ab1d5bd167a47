"""What Dialogflow ES and CX share: their limits, and the API's `EntityType`."""

import re
import uuid
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dstdict.platforms.base import Limits, NoRoomError, Platform, identifier, json_text
from dstdict.platforms.lists import Entity, row_at
from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project

_LEFT_ALONE = {"KIND_LIST": "a list entity", "KIND_REGEXP": "a regexp entity"}
_KIND_NUMBERS = {"2": "KIND_LIST", "3": "KIND_REGEXP"}  # as the client libraries write them


def _without_brackets(phrase: str) -> str:
    """A round bracket in a synonym makes an agent's restore fail."""
    return " ".join(re.split(r"[()\s]+", phrase)).strip() if re.search("[()]", phrase) else phrase


LIMITS = Limits(
    name=lambda name: identifier(name, "a-zA-Z0-9_-"),
    rewrite=_without_brackets,
    entities=250,
    values_an_entity=30_000,
    phrases_a_value=200,
    phrases=1_000_000,
    counts_values=True,
    lists_value=True,
)


class Dialogflow(Platform):
    needs_empty_lists = True

    def api_entities(self, project: Project) -> Iterator[Entity]:
        for node in project.search("entities", "displayName"):
            name, kind = node["displayName"].required_text, node["kind"].text
            yield replace(entity_at(name, kind, node["entities"]), never=excluded_phrases(node))

    def api_files(self, entities: list[Entity], suffix: str) -> str | dict[str, str]:
        types = [self.api_data(entity) for entity in entities]
        if suffix == ".json":
            return json_text(types[0] if len(types) == 1 else {"entityTypes": types})
        return {f"{data['displayName']}.json": json_text(data) for data in types}

    def api_data(self, entity: Entity) -> dict[str, Any]:
        rows = [Platform.row_data(self, row) for row in entity.rows]
        return {"displayName": entity.name, "kind": "KIND_MAP", "entities": rows}

    def add_api_entity(self, project: Project, entity: Entity) -> None:
        first = next(project.search("entities", "displayName"), None)
        if first is not None and first.location:
            first.parent.extend([self.api_data(entity)])
        elif first is not None and project.container != "file":
            name = first.file.name.with_name(f"{entity.name}.json")
            project.create(name, json_text(self.api_data(entity)))
        else:
            raise NoRoomError


def entity_at(name: str, kind: str, entries: Node, language: str | None = None) -> Entity:
    if what := _LEFT_ALONE.get(_KIND_NUMBERS.get(kind, kind)):
        return Entity(name, [], entries, language, left_alone=what)
    rows = [row_at(entry["value"], entry["synonyms"]) for entry in entries]
    if rows and all(re.match(r"@[\w.-]+", row.value) for row in rows):
        return Entity(name, [], entries, language, left_alone="a composite entity")
    return Entity(name, rows, entries, language)


def excluded_phrases(node: Node) -> tuple[str, ...]:
    """Read what a CX entity type must not match."""
    return tuple(filter(None, (item["value"].text for item in node["excludedPhrases"])))


def stable_id(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"dstdict entity {name}"))


def agent_language(project: Project, key: str) -> str | None:
    agents = (file.root for file in project.files if file.name.name == "agent.json")
    return next((agent[key].text for agent in agents if key in agent), None)
