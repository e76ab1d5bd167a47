"""The CSV files of Dialogflow and watsonx Assistant, which have no header.

They are uploads, not spreadsheets, so a cell is never escaped against formulas: the platform would
take the escape for part of the phrase.
"""

import csv
import io
import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import ClassVar

from dstdict.errors import InputError
from dstdict.platforms.base import Platform
from dstdict.platforms.lists import Entity, Held, Phrase, Row
from dstdict.platforms.projects.file import File, Line
from dstdict.platforms.projects.splicing import Splice
from dstdict.storage.tables import filled_rows, separator_of

_HEADER = re.compile(r"(entit|slot|value)\w*( name)?,(value|synonym)\w*")


def read_cells(file: File) -> list[tuple[Line, list[str]]]:
    rows = []
    for line, cells in filled_rows(file.text, separator_of(file.text), file.path):
        if any("\n" in cell for cell in cells):
            raise InputError("a cell runs over several lines", "Close its quotes.", file.path, line)
        rows.append((Line(file, line), cells))
    while len(rows) > 1 and _is_heading(rows[0][1], rows[1][1]):
        del rows[0]
    return rows


def _is_heading(cells: list[str], below: list[str]) -> bool:
    """A header that someone has added, or a title above one."""
    filled = [cell.lower() for cell in cells if cell]
    if cells[0].startswith("sep="):  # Excel's note of the separator
        return True
    if len(filled) == 1:
        return _is_heading(below, []) if sum(map(bool, below)) > 1 else False
    return filled[0] != filled[1] and bool(_HEADER.fullmatch(",".join(filled[:2])))


def row_of(line: Line, cells: list[str]) -> Row:
    if not cells or not cells[0]:
        remedy = "Fill it in, or remove the row."
        raise InputError("the value is missing", remedy, line.file.path, line.line)
    return Row(cells[0], [Phrase(cell, line) for cell in cells[1:] if cell], line)


def _format_cells(rows: Iterable[Sequence[str]], quote_all: bool, delimiter: str) -> str:
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(rows)  # type: ignore[arg-type]
    return text.getvalue()


class CsvPlatform(Platform):
    """A platform whose lists may stand in such a file, as well as in JSON."""

    quotes_all: ClassVar[bool]

    @abstractmethod
    def cells(self, entity: Entity, row: Row) -> list[str]:
        """A value's line."""

    def csv_text(self, entity: Entity, rows: list[Row], delimiter: str = ",") -> str:
        return _format_cells((self.cells(entity, row) for row in rows), self.quotes_all, delimiter)

    def add_phrases(self, entity: Entity, row: Row) -> None:
        if isinstance(row.place, Line):
            _add_cells(row.place, row.new_texts, self.quotes_all)
        else:
            super().add_phrases(entity, row)

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        if isinstance(entity.place, Line):
            self.add_lines(entity.place.file, entity, rows)
        else:
            super().add_rows(entity, rows)

    def remove(self, refused: list[Held]) -> None:
        by_line: dict[Line, set[str]] = defaultdict(set)
        for held in refused:
            if isinstance(held.place, Line):
                by_line[held.place].add(held.text)
        for line, texts in by_line.items():
            _remove_cells(line, texts, first=len(self.cells(Entity("", []), Row("", []))))
        super().remove([held for held in refused if not isinstance(held.place, Line)])

    def add_lines(self, file: File, entity: Entity, rows: list[Row]) -> None:
        file.append(self.csv_text(entity, rows, separator_of(file.text)))


def _add_cells(line: Line, cells: list[str], quote_all: bool) -> None:
    """After the row's last cell that is not empty."""
    file, delimiter = line.file, separator_of(line.file.text)
    start, stop = file.line_span(line.line)
    end = start + len(file.text[start:stop].rstrip(f"{delimiter} \n"))
    more = _format_cells([cells], quote_all, delimiter).removesuffix("\n")
    file.splices.append(Splice(end, end, delimiter + more))


def _remove_cells(line: Line, texts: set[str], first: int) -> None:
    """Take out the cells from the `first` on that have one of `texts`, each with its separator."""
    file, mark = line.file, separator_of(line.file.text)
    cell = re.compile(rf'(?:^|{mark}) *("(?:[^"]|"")*")?[^{mark}\n]*', re.MULTILINE)
    start, stop = file.line_span(line.line)
    text = file.text[start:stop]
    cells = [found for found in cell.finditer(text) if found[0]]
    for found in cells[first:]:
        if any(row[0] in texts for _, row in filled_rows(found[0][1:], mark, file.path)):
            file.splices.append(Splice(start + found.start(), start + found.end(), ""))
