"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dstdict.errors import InputError
from dstdict.files import read_text
from dstdict.text import tidy

_HEADER_WITHIN_ROWS = 20
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe precedes it.
_FORMULA = re.compile(r"(?![-+]?[\d.,]+$)'*[-+=@]")


@dataclass(frozen=True)
class Table:
    header: list[str]
    header_line: int
    rows: list[tuple[int, list[str]]]


def read_table(path: Path, columns: Sequence[str]) -> Table:
    if table := find_table(read_text(path), columns, path):
        return table
    remedy = f"Start it with a row that names the columns: {','.join(columns)}"
    raise InputError("has no header", remedy, path, 1)


def find_table(text: str, columns: Sequence[str], path: Path) -> Table | None:
    """The rows below the header that names `columns`, whichever separator it uses."""
    for delimiter in ",;\t|":
        rows = filled_rows(text, delimiter, path)
        for line, cells in islice(rows, _HEADER_WITHIN_ROWS):
            header = [cell.lower() for cell in cells]
            if set(columns) <= set(header):
                body = [
                    (n, [*map(unguarded, row), *[""] * (len(header) - len(row))]) for n, row in rows
                ]
                return Table(header, line, body)
    return None


def filled_rows(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            cells = [tidy(cell) for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"not valid CSV ({error})", "Check the quotes.", path, line) from error


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def format_table(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    guarded = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(guarded)
    return text.getvalue()
