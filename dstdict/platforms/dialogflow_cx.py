"""Dialogflow CX: the JSON package, and the API's JSON."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from dstdict.model.ontology import language_tag
from dstdict.platforms.base import Output, json_text
from dstdict.platforms.dialogflow import (
    LIMITS,
    Dialogflow,
    agent_language,
    entity_at,
    excluded_phrases,
    stable_id,
)
from dstdict.platforms.lists import Entity, Row, node_of
from dstdict.platforms.projects.file import File
from dstdict.platforms.projects.project import Project


class DialogflowCx(Dialogflow):
    title = "Dialogflow CX"
    suffix = ".zip"
    limits = LIMITS
    after_merging = "Restore the agent from its zip, or import it under Manage > Entity Types."

    def read(self, project: Project) -> Iterator[Entity]:
        for file in _packaged(project):
            name, kind = file.path.absolute().parent.parent.name, "KIND_MAP"
            if file.path.absolute().parent.name != "entities":
                name = file.name.stem
            if header := project.named(file.name.parent.parent / f"{name}.json"):
                name, kind = header.root["displayName"].text or name, header.root["kind"].text
            entries = file.root["entities"]
            entity = entity_at(name, kind, entries, next(iter(entries))["languageCode"].text)
            excluded = project.named(file.name.parent.parent / "excludedPhrases" / file.name.name)
            for holder in filter(None, (header, file, excluded)):
                entity.never += excluded_phrases(holder.root)
            yield entity
        yield from self.api_entities(project)

    def companions(self, header: File) -> list[Path]:
        is_header = '"KIND_' in header.text and '"entities"' not in header.text
        patterns = ("entities/*.json", "excludedPhrases/*.json") if is_header else ()
        return sorted(path for pattern in patterns for path in header.path.parent.glob(pattern))

    def default_language(self, project: Project) -> str | None:
        return agent_language(project, "defaultLanguageCode")

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        if suffix != ".zip":
            advice = "Send each to the API's entityTypes.create. For the console, export to a .zip."
            return Output(self.api_files(entities, suffix), advice)
        root, code = PurePosixPath("entityTypes"), language_tag(language)
        files = {str(n): text for e in entities for n, text in self._package(root, e, code).items()}
        advice = "Load it under Manage > Entity Types > Import, as a JSON package."
        if any(entity.never for entity in entities):
            advice += " It has no excluded phrases: export to a .json for those under `never`."
        return Output(files, advice)

    def api_data(self, entity: Entity) -> dict[str, Any]:
        excluded = [{"value": phrase} for phrase in entity.never]
        return super().api_data(entity) | ({"excludedPhrases": excluded} if excluded else {})

    def _package(self, root: PurePosixPath, entity: Entity, code: str) -> dict[PurePosixPath, str]:
        header = {"name": stable_id(entity.name), "displayName": entity.name, "kind": "KIND_MAP"}
        rows = [self.row_data(row) | {"languageCode": code} for row in entity.rows]
        return {
            root / entity.name / f"{entity.name}.json": json_text(header),
            root / entity.name / "entities" / f"{code}.json": json_text({"entities": rows}),
        }

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        code = {"languageCode": entity.language} if entity.language else {}
        node_of(entity).extend(self.row_data(row) | code for row in rows)

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        beside = [file.name for file in _packaged(project) if len(file.name.parts) > 2]
        if not beside:
            self.add_api_entity(project, entity)
            return
        for name, text in self._package(beside[0].parents[2], entity, language).items():
            if name.parent.name == "entities" or not project.named(name):
                project.create(name, text)


def _packaged(project: Project) -> Iterator[File]:
    for file in project.mentioning(('"languageCode"',), "json"):
        if "entities" in file.root and isinstance(file.root["entities"].data, list):
            first = next(iter(file.root["entities"]), None)
            if first and "languageCode" in first and "displayName" not in file.root:
                yield file
