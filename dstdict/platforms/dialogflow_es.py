"""Dialogflow ES: an agent's archive, the API's JSON, and one entity's CSV."""

import glob
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dstdict.errors import InputError
from dstdict.platforms.base import NoRoomError, Output, json_text
from dstdict.platforms.dialogflow import LIMITS, Dialogflow, agent_language, entity_at, stable_id
from dstdict.platforms.headerless import CsvPlatform, read_cells, row_of
from dstdict.platforms.lists import Entity, Row
from dstdict.platforms.projects.file import File, Line, Node
from dstdict.platforms.projects.project import Project
from dstdict.storage.tables import title_rows

_ENTRIES = re.compile(r"(.+)_entries_([a-zA-Z]{2,3}(?:-\w+)*)\.json", re.IGNORECASE)


class DialogflowEs(Dialogflow, CsvPlatform):
    title = "Dialogflow ES"
    suffix = ".zip"
    quotes_all = True
    limits = replace(LIMITS, name_length=30, value_length=512)
    after_merging = "Load it under the agent's Settings > Export and Import > Restore from zip."

    def read(self, project: Project) -> Iterator[Entity]:
        found = [*self._archived(project), *self.api_entities(project)]
        yield from found or map(_table, project.mentioning(("",), "csv"))

    def recognises(self, project: Project) -> bool:
        tables = project.mentioning(("",), "csv")
        return any(self._archived(project)) or (
            any(self.api_entities(project)) or (bool(tables) and all(map(_is_table, tables)))
        )

    def companions(self, header: File) -> list[Path]:
        pattern = f"{glob.escape(header.name.stem)}_entries_*.json"
        return sorted(header.path.parent.glob(pattern)) if '"isEnum"' in header.text else []

    def default_language(self, project: Project) -> str | None:
        return agent_language(project, "language")

    def _archived(self, project: Project) -> Iterator[Entity]:
        for file in project.mentioning(("",), "json"):
            named = _ENTRIES.fullmatch(file.name.name)
            if not named and not (project.container == "file" and _lists_entries(file)):
                continue
            name, kind = named[1] if named else file.name.stem, "KIND_MAP"
            if named and (header := project.named(file.name.with_name(f"{name}.json"))):
                name, kind = header.root["name"].text or name, _kind(header.root)
            yield entity_at(name, kind, file.root, named[2] if named else None)
        for node in _with_own_entries(project):
            yield entity_at(node["name"].required_text, _kind(node), node["entries"])

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        upload = "under Entities > Upload entity"
        if suffix != ".csv":
            advice = f"Load each entity {upload}, or through the API's entityTypes.batchUpdate."
            return Output(self.api_files(entities, suffix), advice)
        if len(entities) > 1:
            raise InputError("a Dialogflow CSV file holds one entity", "Name a folder as output.")
        return Output(self.csv_text(entities[0], entities[0].rows), f"Load it {upload}.")

    def cells(self, entity: Entity, row: Row) -> list[str]:
        return [row.value, *row.texts]

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        beside = [file.name for file in project.files if _ENTRIES.fullmatch(file.name.name)]
        if not beside and (older := next(_with_own_entries(project), None)):
            self._add_older_entity(project, entity, older)
            return
        if project.container == "file" or not beside:
            self.add_api_entity(project, entity)
            return
        flags = ("isEnum", "isRegexp", "automatedExpansion", "allowFuzzyExtraction")
        header = {"id": stable_id(entity.name), "name": entity.name, "isOverridable": True}
        if not project.named(name := beside[0].with_name(f"{entity.name}.json")):
            project.create(name, json_text(header | dict.fromkeys(flags, False)))
        entries = json_text([*map(self.row_data, entity.rows)])
        project.create(name.with_name(f"{entity.name}_entries_{language}.json"), entries)

    def _add_older_entity(self, project: Project, entity: Entity, beside: Node) -> None:
        data = {"id": stable_id(entity.name), "name": entity.name, "isOverridable": True}
        data |= {"entries": [*map(self.row_data, entity.rows)], "isEnum": False}
        if beside.location and isinstance(beside.parent.data, list):
            beside.parent.extend([data])
        elif project.container == "file":
            raise NoRoomError
        else:
            project.create(beside.file.name.with_name(f"{entity.name}.json"), json_text(data))


def _with_own_entries(project: Project) -> Iterator[Node]:
    """Yield the entities of older agents, whose one file has both the name and the entries."""
    for node in project.search("entries", "name"):
        entries = node["entries"]
        if isinstance(entries.data, list) and any("synonyms" in entry for entry in entries):
            yield node


def _kind(header: Node) -> str:
    if header["isRegexp"].data:
        return "KIND_REGEXP"
    return "KIND_LIST" if header["isEnum"].data else "KIND_MAP"


def _lists_entries(file: File) -> bool:
    data = file.root.data if '"synonyms"' in file.text else None
    return isinstance(data, list) and all("value" in e and "synonyms" in e for e in file.root)


def _is_table(file: File) -> bool:
    """Most rows repeat their value, as Dialogflow needs."""
    rows = [[cell.lower() for cell in cells] for _, cells in read_cells(file)]
    return 2 * sum(row[0] in row[1:] for row in rows) > len(rows)


def _table(file: File) -> Entity:
    rows = read_cells(file)
    if title_rows([cells for _, cells in rows]):
        problem = "has one cell, and could be a title or a value"
        remedy = "If it is a title, remove it. If it is a value, repeat it in the next cell."
        raise InputError(problem, remedy, file.path, rows[0][0].line)
    return Entity(file.name.stem, [row_of(*row) for row in rows], Line(file, 1))
