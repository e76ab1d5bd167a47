"""IBM watsonx Assistant: the entities CSV, and a dialog skill's JSON."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from dstdict.errors import InputError
from dstdict.model.phrases import spelling_key
from dstdict.platforms.base import Limits, NoRoomError, Output, json_text
from dstdict.platforms.headerless import CsvPlatform, read_cells, row_of
from dstdict.platforms.lists import Entity, Phrase, Row, node_of, row_at
from dstdict.platforms.projects.file import File, Line, Node
from dstdict.platforms.projects.project import Project
from dstdict.storage.files import tidy
from dstdict.storage.tables import title_rows

_PATTERN = r"^/.*/$"
_NAME = re.compile(r"[\w-]+")
_MAX_CSV_BYTES = 10**7
_CONTEXTUAL = "it has annotated mentions, so Watson goes by context. Annotate new phrases too"


def _name(name: str) -> str:
    return re.sub(r"^sys-", "sys_", "_".join(_NAME.findall(name)))


class Watson(CsvPlatform):
    title = "watsonx Assistant"
    matches_anywhere = True
    suffix = ".csv"
    quotes_all = False
    limits = Limits(
        name=_name,
        name_length=64,
        value_length=64,
        phrase_length=64,
        forbidden=_PATTERN,
        entities=1_000,
        values=100_000,
        phrases=100_000,
    )
    after_merging = "Upload a skill under Options > Upload / Download, or a CSV under Entities."

    def read(self, project: Project) -> Iterator[Entity]:
        found = list(self._in_skills(project))
        yield from found or (e for file in project.mentioning(("",), "csv") for e in _table(file))

    def recognises(self, project: Project) -> bool:
        tables = project.mentioning(("",), "csv")
        return any(self._in_skills(project)) or (bool(tables) and all(map(_is_table, tables)))

    def _in_skills(self, project: Project) -> Iterator[Entity]:
        mentions = _mentions(project)
        for node in project.search("entity", "values"):
            if not isinstance(node["entity"].data, str):
                continue
            name, language = node["entity"].required_text, node.inherited("language")
            listed = [value for value in node["values"] if not value["patterns"].data]
            rows = [row_at(value["value"], value["synonyms"]) for value in listed]
            if name.startswith("sys-"):
                yield Entity(name, [], node, language, left_alone="a system entity")
            elif len(listed) < len(node["values"].data or ()):
                yield Entity(name, [], node, language, left_alone="patterns")
            if rows or not (node["values"].data or name.startswith("sys-")):
                entity = Entity(name, rows, node["values"], language)
                _add_mentions(
                    entity, [p for p in mentions[name] if p.place and p.place.file is node.file]
                )
                yield entity

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        if suffix == ".json":
            advice = "Send it to the API's updateWorkspace with append=true, or use --into."
            return Output(json_text({"entities": [*map(self._entity_data, entities)]}), advice)
        text = "".join(self.csv_text(entity, entity.rows) for entity in entities)
        if len(text.encode()) > _MAX_CSV_BYTES:
            raise InputError(f"{self.title} takes 10 MB of CSV", "Export to a .json file.")
        return Output(text, "Load it under Entities > Upload.")

    def row_data(self, row: Row) -> dict[str, Any]:
        return {"type": "synonyms", "value": row.value, "synonyms": row.texts}

    def _entity_data(self, entity: Entity) -> dict[str, Any]:
        return {"entity": entity.name, "values": [*map(self.row_data, entity.rows)]}

    def cells(self, entity: Entity, row: Row) -> list[str]:
        return [entity.name, row.value, *row.texts]

    def add_phrases(self, entity: Entity, row: Row) -> None:
        if isinstance(row.place, Node) and "location" in row.place:  # It was only annotated.
            node_of(entity).extend([self.row_data(Row(row.value, [*map(Phrase, row.new_texts)]))])
        else:
            super().add_phrases(entity, row)

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        first = next(project.search("entity", "values"), None)
        if first is None:
            self.add_lines(project.mentioning(("",), "csv")[0], entity, entity.rows)
        elif first.location:
            first.parent.extend([self._entity_data(entity)])
        else:
            raise NoRoomError


def _mentions(project: Project) -> dict[str, list[Phrase]]:
    """Return the texts that the intents' examples annotate, by entity."""
    found = defaultdict(list)
    for example in project.search("mentions", "text"):
        for mention in example["mentions"]:
            span, sentence = mention["location"].data, example["text"].data
            is_span = isinstance(span, list) and [*map(type, span)] == [int, int]
            if is_span and isinstance(sentence, str) and (text := tidy(sentence[slice(*span)])):
                found[mention["entity"].text].append(Phrase(text, mention))
    return found


def _add_mentions(entity: Entity, mentions: list[Phrase]) -> None:
    """A mention is one more place that holds a synonym, or else it is a value of its own."""
    values = {spelling_key(row.value) for row in entity.rows}
    synonyms = {spelling_key(text): (row, text) for row in entity.rows for text in row.texts}
    for mention in mentions:
        if (key := spelling_key(mention.text)) in values:
            continue
        if key in synonyms:
            row, text = synonyms[key]
            row.phrases.append(mention._replace(text=text))
        else:
            values.add(key)
            entity.rows.append(Row(mention.text, [], mention.place))
    if mentions:
        entity.warnings.append(_CONTEXTUAL)


def _rows(file: File) -> list[tuple[Line, list[str]]]:
    rows = read_cells(file)
    return rows[title_rows([cells for _, cells in rows]) :]


def _is_table(file: File) -> bool:
    """Every row starts with an entity's name, and few of them with the value again."""
    rows = [cells for _, cells in _rows(file)]
    are_named = all(_NAME.fullmatch(cells[0]) and any(cells[1:2]) for cells in rows)
    return are_named and len({cells[0] for cells in rows}) < len(rows)


def _table(file: File) -> Iterator[Entity]:
    entities: dict[tuple[str, str], Entity] = {}
    for line, (name, *cells) in _rows(file):
        if not name:
            raise InputError("the entity is missing", "Fill it in.", file.path, line.line)
        what = "patterns" * any(re.match(_PATTERN, cell) for cell in cells[1:])
        entity = entities.setdefault((name, what), Entity(name, [], line, left_alone=what))
        entity.rows += [] if what else [row_of(line, cells)]
    yield from entities.values()
