"""Reading tables as spreadsheets save them, and writing CSV that they can safely open."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dstdict.errors import InputError
from dstdict.storage.files import read_lines, read_text, tidy, write_text
from dstdict.storage.workbooks import (
    HEADER_WITHIN_ROWS,
    is_slot_column,
    is_workbook,
    names_a_workbook,
    workbook_as_csv,
    write_workbook,
)

_OPENING = 20_000  # characters that are searched for the separator, however long the file is
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe precedes it.
_FORMULA = re.compile(r"(?![-+]?[\d.,]+$)'*[-+=@]")
_COMMENT = re.compile(r"(?:^|\s)# .*")  # `c#` and `#tag` are words
# Quoted text may hold any mark, and tabs after a comma only align the columns.
_NO_SEPARATOR = re.compile(r'"[^"]*"|(?<=[,;])\t+')
_SPACE_AFTER_QUOTE = re.compile(r'" +(?=[\t;,])')
_CSV_MARK = re.compile(r'[\t;,"\0]')

Rows = list[tuple[int, list[str]]]
"""Each row's line number and cells."""


@dataclass(frozen=True)
class Table:
    header: list[str]
    header_line: int
    rows: Rows


def table_text(path: Path, is_wanted: Callable[[str], bool] = is_slot_column) -> str:
    """Return the text of a CSV file, or a workbook's table as CSV."""
    return workbook_as_csv(path, is_wanted) if is_workbook(path) else read_text(path)


def read_table(path: Path, columns: Sequence[str]) -> Table:
    if table := find_table(table_text(path), columns, path):
        return table
    remedy = f"Start it with a row that names the columns: {','.join(columns)}"
    raise InputError("has no header", remedy, path, 1)


def find_table(text: str, columns: Sequence[str], path: Path) -> Table | None:
    """Find the header that names `columns`, and return it with the rows below it."""
    if not (found := _find_header(text, columns, path)):
        return None
    header, line, rows = found
    body = [(n, [*map(unguarded, row), *[""] * (len(header) - len(row))]) for n, row in rows]
    return Table(header, line, body)


def has_header(text: str, columns: Sequence[str], path: Path) -> bool:
    return _find_header(text, columns, path) is not None


def _find_header(
    text: str, columns: Sequence[str], path: Path
) -> tuple[list[str], int, Iterator[tuple[int, list[str]]]] | None:
    """Return the header, its line number, and the rows below it, which are not read yet."""
    # The header's own line tells the separator, whatever punctuation the cells below it hold.
    likely = [line for line in _opening_lines(text) if columns[0] in line.lower()]
    for delimiter in dict.fromkeys(separator_of(line, default="|") for line in likely):
        rows = filled_rows(text, delimiter, path)
        for line, cells in islice(rows, HEADER_WITHIN_ROWS):
            header = [cell.lower() for cell in cells]
            if set(columns) <= set(header):
                return header, line, rows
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
        raise _not_csv(error, path, line) from error


def _not_csv(error: csv.Error, path: Path, line: int) -> InputError:
    return InputError(f"not valid CSV ({error})", "Check the quotes.", path, line)


def separator_of(text: str, default: str = ",") -> str:
    """Tell which of tab, semicolon and comma parts the cells of a table, or of one line.

    It is the mark that most lines have outside quotes. In a tie a tab wins, as no cell holds one,
    and then the commoner mark: `cheap;dear;0,5` has semicolons. With no mark, it is `default`.
    """
    lines = [line.strip() for line in _opening_lines(_NO_SEPARATOR.sub("_", text[:_OPENING]))]

    def evidence(mark: str) -> tuple[int, bool, int]:
        counts = [line.count(mark) for line in lines]
        return sum(map(bool, counts)), mark == "\t", sum(counts)

    best = max("\t;,", key=evidence)
    return best if any(best in line for line in lines) else default


def _opening_lines(text: str) -> list[str]:
    return text[:_OPENING].split("\n")


def loose_rows(path: Path) -> Rows:
    """Read rows as people type them. Each line may part at tabs, semicolons, commas or spaces."""
    rows = []
    lines = [(n, _COMMENT.sub("", line) if "#" in line else line) for n, line in read_lines(path)]
    is_tabbed = any("\t" in line.strip() for _, line in lines)
    for number, line in lines:
        if line.isascii() and not _CSV_MARK.search(line):  # Most lines of a long list are so.
            if cells := line.split():
                rows.append((number, cells))
            continue
        # A tab at a line's end is an empty cell among tabbed lines, and elsewhere a slip.
        mark = separator_of(line, default="\t" if is_tabbed and "\t" in line else "")
        line = _SPACE_AFTER_QUOTE.sub('"', line.strip(" " if mark == "\t" else None))
        reader = csv.reader([line], delimiter=mark or ",", skipinitialspace=True, strict=True)
        try:
            cells = next(reader) if mark else line.split()
        except csv.Error as error:
            raise _not_csv(error, path, number) from error
        if any(cells := [*map(tidy, cells)]):
            rows.append((number, cells))
    return rows


def below_header(rows: Rows, columns: Sequence[str], needed: int) -> Rows | None:
    """Return the rows below a header, with their cells in the order of the patterns `columns`.

    The header must name the first `needed` columns. If there is no such header, return None.
    """
    for place, (_, names) in enumerate(rows[:HEADER_WITHIN_ROWS]):
        found = [
            next((i for i, name in enumerate(names) if re.fullmatch(column, name, re.I)), None)
            for column in columns
        ]
        # A row such as `term synonym` is data, and no header, if two rows like it stand above it.
        widths = [sum(map(bool, cells)) for _, cells in rows[: place + 1]]
        if None not in found[:needed] and widths[:-1].count(widths[-1]) < 2:
            picked = [i for i in found if i is not None]
            return [
                (line, [cells[i] if i < len(cells) else "" for i in picked])
                for line, cells in rows[place + 1 :]
            ]
    return None


def body_of(rows: Rows, columns: Sequence[str], needed: int) -> Rows:
    """Return the rows below the header or, if there is none, those below any title."""
    body = below_header(rows, columns, needed)
    return rows[title_rows([cells for _, cells in rows]) :] if body is None else body


def title_rows(rows: Sequence[Sequence[str]]) -> int:
    """Count the rows of one cell that stand above a table in which every row has more."""
    is_lone = [sum(map(bool, cells)) == 1 for cells in rows]
    count = is_lone.index(False) if False in is_lone else 0
    return 0 if any(is_lone[count:]) else count


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def format_table(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    guarded = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(guarded)
    return text.getvalue()


def write_table(path: Path, rows: Sequence[Sequence[str]], *, for_excel: bool = False) -> None:
    """Write a workbook or CSV, as the extension says. Excel needs a mark to read CSV as UTF-8."""
    if names_a_workbook(path):
        write_workbook(path, rows)
    else:
        write_text(path, "\ufeff" * for_excel + format_table(rows))
