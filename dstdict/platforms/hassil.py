"""Home Assistant's sentence matcher, hassil: the `lists` of its YAML files."""

import re
from collections.abc import Iterator
from typing import Any

from dstdict.platforms.base import Limits, Output, Platform
from dstdict.platforms.hassil_templates import Templates, is_template, templates_for
from dstdict.platforms.lists import Entity, Phrase, Row, node_of
from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import to_yaml


class Hassil(Platform):
    title = "hassil"
    suffix = ".yaml"
    misreads_yaml_scalars = True
    limits = Limits(name=lambda name: re.sub(r"[{}:@\\]", "_", name), lists_value=True)
    after_merging = "Put it under custom_sentences/LANGUAGE/, and call conversation.reload."

    def read(self, project: Project) -> Iterator[Entity]:
        templates = Templates(project)
        for lists in _lists(project):
            language = lists.inherited("language")
            for key, listed in lists.items():
                entity = Entity(key.required_text, [], listed["values"], language)
                if "values" not in listed:
                    entity.left_alone = "a range" if "range" in listed else "a wildcard"
                for item in listed["values"]:
                    entity.rows += _rows(item, templates)
                yield entity

    def recognises(self, project: Project) -> bool:
        return any(_lists(project))

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        lists = {entity.name: {"values": _items(entity.rows)} for entity in entities}
        advice = (
            f"Put it in custom_sentences/{language}/, and refer to a list in a sentence"
            f" as {{{entities[0].name}}}."
        )
        return Output(to_yaml({"language": language, "intents": {}, "lists": lists}), advice)

    def add_phrases(self, entity: Entity, row: Row) -> None:
        first = node_of(row).parent
        templates = templates_for(row.new_texts)
        if "out" in first:  # a copy keeps its context, and a number in `out` a number
            node_of(entity).extend(first.copy_with("in", template) for template in templates)
        else:
            node_of(entity).extend({"in": template, "out": row.value} for template in templates)

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        node_of(entity).extend(_items(rows))

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        lists = next(n for n in _lists(project) if n.inherited("language") in (None, language))
        lists[entity.name].set({"values": _items(entity.rows)})


def _lists(project: Project) -> Iterator[Node]:
    for file in project.mentioning(("lists",), "yaml", "json"):
        if "lists" in file.root and isinstance((lists := file.root["lists"]).data, dict):
            kinds = ("values", "range", "wildcard")
            if any(kind in listed for _, listed in lists.items() for kind in kinds):
                yield lists


def _rows(item: Node, templates: Templates) -> list[Row]:
    """Without `out`, whatever was said is the value."""
    said = item["in"] if isinstance(item.data, dict) else item
    texts = templates.expand(said) if is_template(said) else [said.required_text]
    phrases = [Phrase(text, said) for text in texts]
    if "out" in item and not isinstance(item["out"].data, dict | list) and item["out"].text:
        return [Row(item["out"].text, phrases, item["out"])]
    return [Row(phrase.text, [phrase], said) for phrase in phrases]


def _items(rows: list[Row]) -> list[dict[str, Any]]:
    return [{"in": t, "out": row.value} for row in rows for t in templates_for(row.texts)]
