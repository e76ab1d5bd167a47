"""What a platform's module provides."""

import logging
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from dstdict.model.phrases import without_accents
from dstdict.platforms.findings import Finding, Severity
from dstdict.platforms.lists import Entity, Held, Row, node_of
from dstdict.platforms.projects.file import File, Node
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import to_json

log = logging.getLogger(__name__)

UNLIMITED = sys.maxsize


@dataclass(frozen=True)
class Limits:
    """Only what the vendor's documents or source confirm, or its users' errors show."""

    name: Callable[[str], str] = str  # gives the nearest name that is allowed
    name_length: int = UNLIMITED
    value_length: int = UNLIMITED
    phrase_length: int = UNLIMITED
    forbidden: str | None = None  # a pattern that no value or phrase may hold
    matchable: str = "(?s).*"  # A generated phrase of any other pattern is of no use.
    rewrite: Callable[[str], str] = str  # gives the nearest phrase that is allowed
    entities: int = UNLIMITED
    values_an_entity: int = UNLIMITED
    values: int = UNLIMITED
    phrases_a_value: int = UNLIMITED
    phrases_an_entity: int = UNLIMITED
    phrases: int = UNLIMITED
    counts_values: bool = False  # as phrases, in the last two limits
    lists_value: bool = False  # a value is matched only if it is among its own phrases
    global_clash: Severity | None = None  # where phrases belong to no entity


class Output(NamedTuple):
    content: str | dict[str, str]  # a file's text, or a folder's by name
    advice: str  # how to load it


class Platform(ABC):
    title: ClassVar[str]
    suffix: ClassVar[str]  # of the shape that is one file
    limits: ClassVar[Limits]
    after_merging: ClassVar[str]
    # True if an unquoted `on` or `007` in a list breaks the bot, and is not just a risk.
    misreads_yaml_scalars: ClassVar[bool] = False
    # True if one list of synonyms serves every entity that has its value.
    shares_synonyms: ClassVar[bool] = False
    # True if the format has values only as ids for code, and never matches one as it stands.
    values_are_ids: ClassVar[bool] = False
    # An earlier export is known by its lines. Those that match this may differ, and hold no list.
    derived_lines: ClassVar[str] = ""
    # True if a value must have a list of phrases even when that is empty.
    needs_empty_lists: ClassVar[bool] = False
    # True if it has no lists of phrases, but only a hint of a few, which each merge writes anew.
    has_only_hints: ClassVar[bool] = False
    # True if it finds a listed phrase anywhere in a text, and not only where a template has a slot.
    matches_anywhere: ClassVar[bool] = False
    # Every export has this text, where people's own files could otherwise look just like one.
    signature: ClassVar[str] = ""

    @abstractmethod
    def read(self, project: Project) -> Iterator[Entity]:
        """Nothing, if the project is another platform's."""

    @abstractmethod
    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        """`suffix` is the output path's, and chooses among the platform's shapes."""

    def recognises(self, project: Project) -> bool:
        return any(self.read(project))

    def sets_aside(self, file: File) -> bool:
        """True for a file that is plainly in this format, and that any bot's folder may hold."""
        return False

    def refuse_outdated(self, project: Project) -> None:
        """Raise if a project that no platform recognises is in an old format of this one."""
        return

    def companions(self, header: File) -> list[Path]:
        """The files that hold the values, if `header` only names an entity."""
        return []

    def default_language(self, project: Project) -> str | None:
        return None

    def languages(self, project: Project) -> Iterable[str]:
        """List the project's languages, where it may have one without any lists."""
        return ()

    def skipped(self, project: Project) -> Iterable[str]:
        """Name what `read` passes over and yields no entity for, each with the cause."""
        return ()

    def lint(self, project: Project) -> Iterable[Finding]:
        """Faults in how the project uses its lists."""
        return ()

    def caveats(self, entities: list[Entity]) -> Iterable[Finding]:
        """What can be written, but will not work as expected."""
        return ()

    def merge(self, project: Project, entities: list[Entity], language: str) -> list[str]:
        """Add whatever has no place yet. Returns what else had to be added, in words.

        What is not written must be taken out of `entities`, since they are then reported as added.
        """
        for entity in entities:
            if entity.place is None:
                try:
                    self.add_entity(project, entity, language)
                except NoRoomError:
                    log.warning(
                        "%s: not merged, as the file can hold only the list that it has.",
                        entity.name,
                    )
                    entity.rows = []
                continue
            for row in entity.rows:
                if row.place is not None and row.new_texts:
                    self.add_phrases(entity, row)
            if new := [row for row in entity.rows if row.place is None]:
                self.add_rows(entity, new)
        return []

    def refused_in(self, project: Project, entities: list[Entity]) -> Iterator[Held]:
        """Yield every place that holds one of the rows' refused phrases."""
        for entity in entities:
            for row in entity.rows:
                yield from row.refused_among(row.phrases, entity.name)

    def remove(self, refused: list[Held]) -> None:
        for held in refused:
            assert isinstance(held.place, Node)
            held.place.remove(keep_empty_list=self.needs_empty_lists)

    def add_phrases(self, entity: Entity, row: Row) -> None:
        node_of(row).parent["synonyms"].extend(row.new_texts)

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        node_of(entity).extend(map(self.row_data, rows))

    def row_data(self, row: Row) -> Any:
        return {"value": row.value, "synonyms": row.texts}

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        raise NoRoomError


class NoRoomError(Exception):
    """The project's shape has no place for another entity."""


def json_text(data: Any) -> str:
    return to_json(data) + "\n"


def identifier(name: str, allowed: str, first: str = "a-zA-Z") -> str:
    """`name` with `_` for what is not `allowed`, and from its first letter on."""
    plain = without_accents(name).replace("ß", "ss")
    if any(c.isalpha() and not c.isascii() for c in plain):
        return ""
    joined = "_".join(filter(None, re.split(f"[^{allowed}]+", plain)))
    return joined if re.match(f"[{first}]|$", joined) else f"slot_{joined.lstrip('_-')}"
