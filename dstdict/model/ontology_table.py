"""An ontology as a table: `slot,value,synonyms`, with one synonym a cell from there on."""

import logging
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from dstdict.errors import InputError, some_of
from dstdict.model.ontology import Ontology
from dstdict.storage.documents import Document
from dstdict.storage.tables import Table, read_table

log = logging.getLogger(__name__)

_SYNONYMS = re.compile(r"(synonyms?[ _]?\d*)?")
_BETWEEN_PHRASES = re.compile(r"\s*(?:[;|\n]|(?<!\d),|,(?!\d))\s*")  # "1,5 l" is one phrase.
_SWALLOWED_ROW = re.compile(r"\n.*[,;\t|]\S")  # An unclosed quote takes in the rows below it.
_SURELY_A_LIST = 3  # parts; two may be one phrase, as "Paris, France" is


class ValueRow(NamedTuple):
    line: int
    slot: str
    value: str
    synonyms: list[str]


def read_ontology_table(path: Path) -> Ontology:
    slots: dict[str, Any] = {}
    for row in value_rows(path):
        values = slots.setdefault(row.slot, {"values": {}})["values"]
        values.setdefault(row.value, []).extend(row.synonyms)
    return Document({"slots": slots}, path).validate(Ontology)


def value_rows(path: Path) -> list[ValueRow]:
    rows = _spelt_alike(list(_rows(read_table(path, ["slot", "value"]), path)), path)
    lists = [(row.line, cell) for row in rows for cell in row.synonyms if len(_parts(cell)) > 1]
    has_one_cell_a_row = all(len(row.synonyms) < 2 for row in rows)
    if has_one_cell_a_row and any(len(_parts(cell)) >= _SURELY_A_LIST for _, cell in lists):
        log.info("%s: each synonyms cell was read as a list.", path)
        if pairs := [f"'{cell}' (line {n})" for n, cell in lists if len(_parts(cell)) == 2]:
            log.warning("%s: these were read as two phrases each: %s.", path, some_of(pairs))
        return [r._replace(synonyms=[p for cell in r.synonyms for p in _parts(cell)]) for r in rows]
    for line, cell in lists:
        if "\n" in cell:
            raise _over_several_lines(path, line)
    if lists:
        cells = some_of([f"'{cell}' (line {line})" for line, cell in lists])
        remedy = "If a cell holds several phrases, give each a cell of its own"
        log.warning("%s: these were read as one phrase each: %s. %s.", path, cells, remedy)
    return rows


def _spelt_alike(rows: list[ValueRow], path: Path) -> list[ValueRow]:
    """A slot's name is typed on every row, so `Price` below `price` is the same slot."""
    first: dict[str, str] = {}
    for typed in dict.fromkeys(row.slot for row in rows):
        if (taken := first.setdefault(typed.casefold(), typed)) != typed:
            log.warning("%s: the slot '%s' was read as '%s'.", path, typed, taken)
    return [row._replace(slot=first[row.slot.casefold()]) for row in rows]


def _parts(cell: str) -> list[str]:
    return list(filter(None, _BETWEEN_PHRASES.split(cell)))


def _rows(table: Table, path: Path) -> Iterator[ValueRow]:
    header, ignored = table.header, _ignored_columns(table, path)
    fixed = header.index("slot"), header.index("value")
    for line, cells in table.rows:
        if [cell.lower() for cell in cells[: len(header)]] == header:
            continue
        slot, value = (cells[column] for column in fixed)
        if not slot or not value:
            problem = f"the {'value' if slot else 'slot'} is missing"
            raise InputError(problem, "Give every row its slot and its value.", path, line)
        if any(_SWALLOWED_ROW.search(cell) for cell in cells) or "\n" in slot + value:
            raise _over_several_lines(path, line)
        if len(header) - 1 in ignored and any(cells[len(header) :]):
            problem = f"has more cells than the header, so '{header[-1]}' may hold a synonym"
            raise InputError(problem, "Move that column before the synonyms.", path, line)
        synonyms = [cell for i, cell in enumerate(cells) if cell and i not in (*fixed, *ignored)]
        yield ValueRow(line, slot, value, synonyms)


def _ignored_columns(table: Table, path: Path) -> list[int]:
    others = {
        column: name
        for column, name in enumerate(table.header)
        if name not in ("slot", "value") and not _SYNONYMS.fullmatch(name)
    }
    for name in others.values():
        if get_close_matches(name, ["synonyms"], cutoff=0.7):
            remedy = "Did you mean 'synonyms'?"
            raise InputError(f"unknown column '{name}'", remedy, path, table.header_line)
    if others:
        names = ", ".join(f"'{name}'" for name in others.values())
        log.warning("%s: ignored %s. Only slot, value and synonyms are read.", path, names)
    return list(others)


def _over_several_lines(path: Path, line: int) -> InputError:
    remedy = "Close its quotes, or put each phrase in a cell of its own."
    return InputError("a cell runs over several lines", remedy, path, line)
