"""Azure CLU: a project, or a fragment of its entities. Also LUIS, its predecessor."""

import re
from collections.abc import Iterator
from typing import Any

from dstdict.model.ontology import base_language, language_tag
from dstdict.platforms.base import Limits, NoRoomError, Output, Platform, json_text
from dstdict.platforms.lists import Entity, Row, node_of, row_at
from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project

# CLU writes a language without a region, but for these.
_CODES = {
    "en": "en-us", "en-gb": "en-gb", "pt": "pt-br", "pt-pt": "pt-pt", "no": "nb",
    "zh": "zh-hans", "zh-hant": "zh-hant", "zh-tw": "zh-hant", "zh-hk": "zh-hant",
}  # fmt: skip


class Clu(Platform):
    title = "CLU"
    matches_anywhere = True
    suffix = ".json"
    needs_empty_lists = True
    derived_lines = r' *"language": "[\w-]+"'  # Earlier releases wrote `de-de` for `de`.
    limits = Limits(
        name=lambda name: re.sub(r"[:$&%*()+~#/?]", "_", name),
        name_length=50,
        entities=350,
        phrases_an_entity=20_000,
        phrases=2_000_000,
        lists_value=True,
    )
    after_merging = "Load it in Language Studio under Projects > Import, and train."

    def read(self, project: Project) -> Iterator[Entity]:
        default = self.default_language(project)
        for node in _entities(project):
            name = node[
                "name" if "name" in node else "category"
            ].required_text  # as previews had it
            sublists = node["list"]["sublists"]
            codes = [s["language"].text for item in sublists for s in item["synonyms"]]
            if not sublists.data:
                yield Entity(name, [], sublists, left_alone="no list component")
                continue
            for code in dict.fromkeys([default, *codes] if default else codes or [""]):
                rows = [row_at(item["listKey"], _synonyms(item, code)) for item in sublists]
                yield Entity(name, rows, sublists, code or None)
        for node in project.search("subLists", "name"):
            rows = [row_at(item["canonicalForm"], item["list"]) for item in node["subLists"]]
            yield Entity(
                node["name"].required_text, rows, node["subLists"], node.inherited("culture")
            )

    def default_language(self, project: Project) -> str | None:
        """Spell the project's language as its lists do: one in `en` may list them under `en-us`."""
        stated = next((n["language"].text for n in project.search("projectName", "language")), "")
        used = [node["language"].text for node in project.search("language", "values")]
        kin = (code for code in used if base_language(code) == base_language(stated))
        return (stated if stated in used else next(kin, stated)) or None

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        code = _code(language)
        about = {"projectKind": "Conversation", "projectName": "dstdict", "multilingual": False}
        project = {
            "projectFileVersion": "2022-10-01-preview",
            "stringIndexType": "Utf16CodeUnit",
            "metadata": about | {"language": code},
            "assets": {
                "projectKind": "Conversation",
                "intents": [{"category": "None"}],
                "entities": [_entity_data(entity, code) for entity in entities],
                "utterances": [],
            },
        }
        advice = "Copy assets.entities into your exported project and import that, or use --into."
        return Output(json_text(project), advice)

    def add_phrases(self, entity: Entity, row: Row) -> None:
        item = node_of(row).parent
        listed = [s for s in item["synonyms"] if s["language"].text == (entity.language or "")]
        if "canonicalForm" in item or listed:
            (listed[0]["values"] if listed else item["list"]).extend(row.new_texts)
        else:
            item["synonyms"].extend(_row_data(row, entity.language or "en-us")["synonyms"])

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        if node_of(entity).location[-1] == "subLists":
            node_of(entity).extend(map(_luis_row_data, rows))
        else:
            node_of(entity).extend(_row_data(row, entity.language or "en-us") for row in rows)

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        if app := next(project.search("closedLists"), None):
            rows = [*map(_luis_row_data, entity.rows)]
            app["closedLists"].extend([{"name": entity.name, "subLists": rows, "roles": []}])
        elif (first := next(_entities(project), None)) and first.location:
            own = self.default_language(project) or ""
            code = own if base_language(own) == base_language(language) else _code(language)
            first.parent.extend([_entity_data(entity, code)])
        else:
            raise NoRoomError


def _code(language: str) -> str:
    base = base_language(language)
    return _CODES.get(language_tag(language)) or _CODES.get(base, base)


def _entities(project: Project) -> Iterator[Node]:
    for file in project.mentioning(('"sublists"', '"projectFileVersion"'), "json"):
        if "assets" in file.root:
            yield from file.root["assets"]["entities"]
        else:
            yield from file.root.search("category", "list")


def _synonyms(item: Node, code: str) -> list[Node]:
    return [v for s in item["synonyms"] if s["language"].text == code for v in s["values"]]


def _row_data(row: Row, code: str) -> dict[str, Any]:
    return {"listKey": row.value, "synonyms": [{"language": code, "values": row.texts}]}


def _luis_row_data(row: Row) -> dict[str, Any]:
    return {"canonicalForm": row.value, "list": row.texts}


def _entity_data(entity: Entity, code: str) -> dict[str, Any]:
    sublists = [_row_data(row, code) for row in entity.rows]
    return {
        "category": entity.name,
        "compositionSetting": "combineComponents",
        "list": {"sublists": sublists},
    }
