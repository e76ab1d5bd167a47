"""Our own files as they were typed, with repeats and lines, which their schemas do not keep."""

from collections.abc import Iterator
from pathlib import Path

from dstdict.model.dictionary import Dictionary, is_dictionary
from dstdict.model.ontology_table import value_rows
from dstdict.platforms.lists import Entity, Phrase, Row, entities_of, row_at
from dstdict.platforms.projects.file import File, Line, Node
from dstdict.platforms.projects.project import Project


def as_typed(path: Path, dictionary: Dictionary) -> list[Entity]:
    """`dictionary` is what the file was read as, so the file is known to be valid."""
    if path.is_dir():  # A corpus's folder joins several schemas, so no one file has its lines.
        return entities_of(dictionary)
    file, entities = Project.open(path).files[0], entities_of(dictionary)
    if file.syntax == "csv":
        typed = _in_table(file)
    elif is_dictionary(file.document):
        return [_located(entity, file.root["slots"][entity.slot]) for entity in entities]
    else:
        slots = next((file.root[key] for key in ("slots", "informable") if key in file.root), None)
        slots = slots or file.root
        items = slots.items() if isinstance(slots.data, dict) else ()
        typed = {key.text: list(_in_slot(slot)) for key, slot in items}
    for entity in entities:
        rows = typed.get(entity.slot, [])
        if {row.value for row in rows} == {row.value for row in entity.rows}:
            entity.rows, entity.place = rows, rows[0].place
    return entities


def _in_table(file: File) -> dict[str, list[Row]]:
    slots: dict[str, list[Row]] = {}
    for row in value_rows(file.path):
        line = Line(file, row.line)
        phrases = [Phrase(text, line) for text in row.synonyms]
        slots.setdefault(row.slot, []).append(Row(row.value, phrases, line))
    return slots


def _in_slot(slot: Node) -> Iterator[Row]:
    is_described = slot.location[0] == "slots" and isinstance(slot.data, dict)
    values = slot["values"] if is_described else slot
    for item in values if isinstance(values.data, list) else [values]:
        if isinstance(item.data, dict):
            for key, given in item.items():
                listed = given["synonyms"] if isinstance(given.data, dict) else given
                yield row_at(key, listed if isinstance(listed.data, list) else [listed])
        elif item.text:
            yield row_at(item, ())


def _located(entity: Entity, slot: Node) -> Entity:
    entity.place = slot
    for row in entity.rows:
        row.place = slot[row.value]
        nodes = {entry["phrase"].text: entry for entry in row.place}
        row.phrases = [phrase._replace(place=nodes[phrase.text]) for phrase in row.phrases]
    return entity
