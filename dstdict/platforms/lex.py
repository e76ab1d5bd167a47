"""Amazon Lex: a V2 bot's archive, the API's requests, CloudFormation, and V1's files."""

import base64
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from dstdict.platforms.base import Limits, NoRoomError, Output, Platform, identifier, json_text
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Entity, Row, node_of, row_at
from dstdict.platforms.projects.file import Node
from dstdict.platforms.projects.project import Project

_LOCALE = re.compile(r"BotLocales/([a-z]{2,3}_\w+)/")
_TYPES_OUTSIDE_ENGLISH = 100  # Only en_US, en_GB and en_AU have the limit below.
_NO_LIST = {
    "parentSlotTypeSignature": "extends a built-in type",
    "externalSourceSetting": "a grammar",
    "compositeSlotTypeSetting": "a composite type",
}


@dataclass(frozen=True)
class _Shape:
    """One of the ways in which Lex spells a slot type."""

    values: str
    capitals: bool = False
    is_flat: bool = False

    def key(self, name: str) -> str:
        return name[0].upper() + name[1:] if self.capitals else name

    def row_at(self, node: Node) -> Row:
        if self.is_flat:
            return row_at(node["value"], node["synonyms"])
        synonyms = (synonym[self.key("value")] for synonym in node[self.key("synonyms")])
        return row_at(node[self.key("sampleValue")][self.key("value")], synonyms)

    def phrase_data(self, text: str) -> Any:
        return text if self.is_flat else {self.key("value"): text}

    def row_data(self, row: Row) -> dict[str, Any]:
        name = "value" if self.is_flat else self.key("sampleValue")
        synonyms = {self.key("synonyms"): [*map(self.phrase_data, row.texts)]}
        return {name: self.phrase_data(row.value)} | (synonyms if row.phrases else {})


_V2 = _Shape("slotTypeValues")
_CLOUD_FORMATION = _Shape("SlotTypeValues", capitals=True)
_V1 = _Shape("enumerationValues", is_flat=True)
_SHAPES = {shape.values: shape for shape in (_V2, _CLOUD_FORMATION, _V1)}


class Lex(Platform):
    title = "Lex"
    suffix = ".zip"
    limits = Limits(
        name=lambda name: re.sub(
            r"([_-])[_-]+", r"\1", identifier(name, "a-zA-Z0-9_-", "a-zA-Z0-9")
        ),
        name_length=100,
        value_length=140,
        phrase_length=140,
        entities=250,
        phrases_an_entity=10_000,
        phrases=50_000,
        counts_values=True,
    )
    after_merging = "Load it under Bots > Action > Import, and build the bot."

    def read(self, project: Project) -> Iterator[Entity]:
        for shape, node in _slot_types(project):
            in_path = _LOCALE.search(node.file.path.absolute().as_posix())
            locale = node.inherited("localeId", "LocaleId", "locale") or (in_path and in_path[1])
            named = node["slotTypeName"].text or node[shape.key("name")].required_text
            entity = Entity(named, [], node[shape.values], locale)
            for key, what in _NO_LIST.items():
                entity.left_alone = what if node[shape.key(key)].data else entity.left_alone
            if not entity.left_alone:
                entity.rows = [*map(shape.row_at, node[shape.values])]
            strategy = node[shape.key("valueSelectionSetting")][shape.key("resolutionStrategy")]
            if "TOP" not in (strategy.text or node["valueSelectionStrategy"].text).upper():
                entity.warnings.append(
                    "Lex fills this slot with the user's own words, and not with the value. Set"
                    " its resolution strategy to TopResolution"
                )
            yield entity
        for file in project.mentioning(('"sampleValue"',), "json"):
            # This bare array is what the command line's --slot-type-values takes.
            if isinstance(file.root.data, list) and all(
                "sampleValue" in item for item in file.root
            ):
                yield Entity(file.name.stem, [*map(_V2.row_at, file.root)], file.root)

    def recognises(self, project: Project) -> bool:
        return any(self.read(project)) or bool(_locales(project))

    def languages(self, project: Project) -> list[str]:
        return list(_locales(project))

    def caveats(self, entities: list[Entity]) -> Iterator[Finding]:
        if _TYPES_OUTSIDE_ENGLISH < len(entities) <= self.limits.entities:
            problem = f"outside English, Lex allows {_TYPES_OUTSIDE_ENGLISH} slot types a locale"
            yield finding("limit-count", "warning", problem, "", entities[-1])

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        requests = [_type_data(e, _V2, "slotTypeName", "TopResolution") for e in entities]
        advice = (
            "Load each request with: aws lexv2-models create-slot-type --bot-id ID"
            " --bot-version DRAFT --locale-id LOCALE --cli-input-json file://FILE"
        )
        if suffix == ".json" and len(requests) == 1:
            return Output(json_text(requests[0]), advice)
        if suffix == ".json":
            array = "These requests cannot be sent as one array: export to a folder instead."
            return Output(json_text(requests), f"{array} {advice}")
        return Output({f"{r['slotTypeName']}.json": json_text(r) for r in requests}, advice)

    def add_phrases(self, entity: Entity, row: Row) -> None:
        shape = _shape_of(entity)
        listed = node_of(row).parent if shape.is_flat else node_of(row).parent.parent
        listed[shape.key("synonyms")].extend(map(shape.phrase_data, row.new_texts))

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        node_of(entity).extend(map(_shape_of(entity).row_data, rows))

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        others = (e for e in self.read(project) if e.language in (None, language))
        if (other := next((e for e in others if node_of(e).location), None)) is None:
            _add_first_type(project, entity, language)
            return
        shape, beside = _shape_of(other), node_of(other).parent
        is_request = "slotTypeName" in beside
        name_key = "slotTypeName" if is_request else shape.key("name")
        data = _type_data(entity, shape, name_key, "TopResolution" if is_request else None)
        if beside.location and isinstance(beside.parent.data, list):
            beside.parent.extend([data])
        elif is_request and project.container != "file":
            project.create(beside.file.name.with_name(f"{entity.name}.json"), json_text(data))
        elif shape is _V2 and len(beside.file.name.parts) > 1:
            _archive_type(project, entity, beside.file.name.parents[1])
        else:
            raise NoRoomError


def _shape_of(entity: Entity) -> _Shape:
    location = node_of(entity).location
    return _SHAPES[str(location[-1])] if location else _V2


def _locales(project: Project) -> dict[str, Node]:
    """Return the part that describes each locale of a bot, whether or not it has slot types."""
    found = {}
    for file in project.files:
        if file.name.name == "BotLocale.json" and (in_path := _LOCALE.search(str(file.name))):
            found[in_path[1]] = file.root
    for file in project.mentioning(("AWS::Lex::Bot",), "json", "yaml"):
        for bot in file.root.search("BotLocales"):
            found |= {n["LocaleId"].data: n for n in bot["BotLocales"] if isinstance(n.data, dict)}
    for file in project.mentioning(('"importType"',), "json"):
        found |= {bot["locale"].text: bot for bot in file.root.search("locale", "intents")}
    return {code: node for code, node in found.items() if re.fullmatch(r"[a-z]+[-_]\w+", str(code))}


def _add_first_type(project: Project, entity: Entity, language: str) -> None:
    if (locale := _locales(project).get(language)) is None:
        raise NoRoomError
    if "LocaleId" in locale:
        locale["SlotTypes"].extend([_type_data(entity, _CLOUD_FORMATION, "Name", None)])
    elif "intents" in locale:
        locale["slotTypes"].extend([_type_data(entity, _V1, "name", None)])
    else:
        _archive_type(project, entity, locale.file.name.with_name("SlotTypes"))


def _archive_type(project: Project, entity: Entity, folder: PurePosixPath) -> None:
    digest = base64.b32encode(hashlib.sha256(entity.name.encode()).digest())
    data = _type_data(entity, _V2, "name", None) | {"identifier": digest[:10].decode()}
    project.create(folder / entity.name / "SlotType.json", json_text(data))


def _slot_types(project: Project) -> Iterator[tuple[_Shape, Node]]:
    for key, shape in _SHAPES.items():
        for file in project.mentioning((key,), "json", "yaml"):
            named = (
                n for n in file.root.search(key) if shape.key("name") in n or "slotTypeName" in n
            )
            yield from ((shape, node) for node in named)


def _type_data(
    entity: Entity, shape: _Shape, name_key: str, strategy: str | None
) -> dict[str, Any]:
    """Only the API spells the strategy `TopResolution`."""
    setting = {shape.key("resolutionStrategy"): strategy or "TOP_RESOLUTION"}
    selection: dict[str, Any] = {shape.key("valueSelectionSetting"): setting}
    if shape.is_flat:
        selection = {"valueSelectionStrategy": "TOP_RESOLUTION"}
    return {name_key: entity.name, **selection, shape.values: [*map(shape.row_data, entity.rows)]}
