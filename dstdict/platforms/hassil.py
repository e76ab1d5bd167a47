"""Home Assistant's sentence matcher, hassil: the `lists` of its YAML files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from dstdict.platforms.base import Limits, NoRoomError, Output, Platform
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.hassil_templates import Templates, is_template, templates_for
from dstdict.platforms.lists import Entity, Held, Phrase, Row, node_of
from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import to_yaml

# Home Assistant makes these from the home's devices and rooms, and ignores a list of that name.
_MADE_AT_RUN_TIME = frozenset(["name", "area", "floor"])
# Its own sentences use these, so a list of that name changes what they match.
_BUILT_IN = frozenset(
    """brightness brightness_level color color_temperature color_temperature_names cover_classes
    cover_states fan_speed lock_states media_class message on_off_domains on_off_states position
    position_level search_query shopping_list_item temperature timer_command timer_half timer_hours
    timer_minutes timer_name timer_seconds todo_list_item volume volume_step volume_step_down
    volume_step_up zone""".split()  # noqa: SIM905
)


class Hassil(Platform):
    title = "hassil"
    suffix = ".yaml"
    misreads_yaml_scalars = True
    values_are_ids = True
    derived_lines = r'language: "[\w-]+"'  # Earlier releases wrote `pt_BR` for `pt-BR`.
    limits = Limits(name=lambda name: re.sub(r"[{}:@\\]", "_", name), lists_value=True)
    after_merging = "Put it under custom_sentences/LANGUAGE/, and call conversation.reload."

    def read(self, project: Project) -> Iterator[Entity]:
        templates, seen = Templates(project), set[tuple[str | None, str]]()
        for lists in _lists(project):
            language = lists.inherited("language")
            for key, listed in lists.items():
                entity = Entity(key.required_text, [], listed["values"], language)
                if is_local := len(lists.location) > 1:
                    entity.say, entity.name = entity.name, f"{_intent_of(lists)}.{entity.name}"
                while is_local and (language, entity.name) in seen:  # Two blocks have one each.
                    entity.name += "_"
                seen.add((language, entity.name))
                if "values" not in listed:
                    entity.left_alone = "a range" if "range" in listed else "a wildcard"
                for item in listed["values"]:
                    entity.rows += _rows(item, templates)
                yield entity

    def recognises(self, project: Project) -> bool:
        return any(_lists(project)) or any(_sentence_files(project))

    def languages(self, project: Project) -> Iterator[str]:
        return (root["language"].text for root in _sentence_files(project))

    def caveats(self, entities: list[Entity]) -> Iterator[Finding]:
        for entity in entities:
            if entity.name in _MADE_AT_RUN_TIME:
                problem = (
                    f"Home Assistant has its own list '{entity.name}', and will ignore this one"
                )
            elif entity.name in _BUILT_IN:
                problem = f"this would replace or extend Home Assistant's own list '{entity.name}'"
            else:
                continue
            remedy = "Unless you mean that, give the slot `entity: NAME` in the ontology."
            yield finding("reserved-name", "warning", problem, remedy, entity)

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        lists = {entity.name: {"values": _items(entity.rows)} for entity in entities}
        base, *rest = re.split("[-_]", language)
        code = "-".join([base.lower(), *(p.upper() if len(p) == 2 else p.title() for p in rest)])
        advice = (
            f"Put it in custom_sentences/{code}/, and refer to a list in a sentence"
            f" as {{{entities[0].name}}}."
        )
        return Output(to_yaml({"language": code, "intents": {}, "lists": lists}), advice)

    def remove(self, refused: list[Held]) -> None:
        """Write a template out again without the phrases, or drop its item if none is left."""
        by_template: dict[Any, list[Held]] = defaultdict(list)
        for held in refused:
            by_template[held.place].append(held)
        for said, its_phrases in by_template.items():
            gone = {held.text for held in its_phrases}
            templates = templates_for([text for text in said.expansions if text not in gone])
            if not templates:
                said.remove(keep_empty_list=True)
            else:
                said.set(templates[0])
                said.parent.parent.extend(said.parent.copy_with("in", t) for t in templates[1:])

    def add_phrases(self, entity: Entity, row: Row) -> None:
        first, templates = node_of(row).parent, templates_for(row.new_texts)
        if "out" in first:  # A copy keeps the item's context, and a number in `out` stays a number.
            node_of(entity).extend(first.copy_with("in", template) for template in templates)
        else:
            more = {key: first.data[key] for key in ("context", "metadata") if key in first}
            node_of(entity).extend({"in": t, "out": row.value, **more} for t in templates)

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        node_of(entity).extend(_items(rows))

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        shared = [lists.parent for lists in _lists(project) if len(lists.location) == 1]
        roots = [*shared, *_sentence_files(project)]
        for code in (language, None):
            if root := next((root for root in roots if root.inherited("language") == code), None):
                root["lists"][entity.name].set({"values": _items(entity.rows)})
                return
        raise NoRoomError


class _Template(Node):
    """An item's `in`, which remembers the phrases that it stands for."""

    __slots__ = ("expansions",)

    def __init__(self, node: Node, expansions: list[str]) -> None:
        super().__init__(node.file, node.location, node.data)
        self.expansions = expansions


def _lists(project: Project) -> Iterator[Node]:
    """Yield each file's `lists`, and those that belong to one block of an intent's sentences."""
    for file in project.mentioning(("lists",), "yaml", "json"):
        for holder in (file.root, *file.root.search("sentences", "lists")):
            if "lists" in holder and isinstance((lists := holder["lists"]).data, dict):
                kinds = ("values", "range", "wildcard")
                if any(kind in listed for _, listed in lists.items() for kind in kinds):
                    yield lists


def _intent_of(lists: Node) -> str:
    return str(lists.location[1]) if lists.location[0] == "intents" else lists.file.name.stem


def _sentence_files(project: Project) -> Iterator[Node]:
    for file in project.mentioning(("intents:",), "yaml"):
        if "sentences:" in file.text and "language" in file.root and "intents" in file.root:
            yield file.root


def _rows(item: Node, templates: Templates) -> list[Row]:
    """Without `out`, whatever was said is the value."""
    said = item["in"] if isinstance(item.data, dict) else item
    texts = templates.expand(said) if is_template(said) else [said.required_text]
    template = _Template(said, texts)
    phrases = [Phrase(text, template) for text in texts]
    if "out" in item and not isinstance(item["out"].data, dict | list) and item["out"].text:
        return [Row(item["out"].text, phrases, item["out"])]
    return [Row(phrase.text, [phrase], said) for phrase in phrases]


def _items(rows: list[Row]) -> list[dict[str, Any]]:
    return [{"in": t, "out": row.value} for row in rows for t in templates_for(row.texts)]
