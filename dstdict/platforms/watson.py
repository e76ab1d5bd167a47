"""IBM watsonx Assistant: the entities CSV, and a dialog skill's JSON."""

import re
from collections.abc import Iterator
from typing import Any

from dstdict.errors import InputError
from dstdict.platforms.base import Limits, NoRoomError, Output, json_text
from dstdict.platforms.headerless import CsvPlatform, read_cells, row_of
from dstdict.platforms.lists import Entity, Row, row_at
from dstdict.platforms.projects.file import File, Line
from dstdict.platforms.projects.project import Project
from dstdict.storage.tables import title_rows

_PATTERN = r"^/.*/$"
_NAME = re.compile(r"[\w-]+")
_MAX_CSV_BYTES = 10**7


def _name(name: str) -> str:
    return re.sub(r"^sys-", "sys_", "_".join(_NAME.findall(name)))


class Watson(CsvPlatform):
    title = "watsonx Assistant"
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
                yield Entity(name, rows, node["values"], language)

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

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        first = next(project.search("entity", "values"), None)
        if first is None:
            self.add_lines(project.mentioning(("",), "csv")[0], entity, entity.rows)
        elif first.location:
            first.parent.extend([self._entity_data(entity)])
        else:
            raise NoRoomError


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
