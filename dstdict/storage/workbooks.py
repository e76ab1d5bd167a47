"""Excel workbooks. One is read as the CSV text of a worksheet, so that tables have one reader."""

import csv
import datetime
import io
import logging
import zipfile
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from dstdict.errors import InputError, some_of
from dstdict.storage.files import MAX_TEXT_BYTES, read_bytes, writing

log = logging.getLogger(__name__)

_WIDEST_COLUMN = 50  # characters; a long explanation must not push other columns off the screen
_MOST_CELLS = 5_000_000  # One far-off cell makes a tiny file stand for billions of empty ones.
HEADER_WITHIN_ROWS = 20  # A title and notes may stand above a header, but a whole table may not.


def names_a_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def is_workbook(path: Path) -> bool:
    """False for CSV under the name `.xlsx`, which earlier releases wrote when asked for that."""
    return names_a_workbook(path) and zipfile.is_zipfile(path)


def has_several_sheets(path: Path) -> bool:
    if not is_workbook(path):
        return False
    with zipfile.ZipFile(path) as workbook:
        return sum(name.startswith("xl/worksheets/sheet") for name in workbook.namelist()) > 1


def is_slot_column(name: str) -> bool:
    return name.lower() == "slot"


def workbook_as_csv(path: Path, is_wanted: Callable[[str], bool] = is_slot_column) -> str:
    """Read the first worksheet that has a wanted column, or else the very first."""
    from openpyxl import load_workbook

    content = io.BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_TEXT_BYTES:
            problem = f"unpacks past the limit of {MAX_TEXT_BYTES >> 20} MB"
            raise InputError(problem, "Split it.", path)
        sheets = load_workbook(content, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs store a wrong size.
        chosen = next((sheet for sheet in sheets if _has_column(sheet, is_wanted)), sheets[0])
        if others := [sheet.title for sheet in sheets if sheet is not chosen]:
            log.info("%s: read the sheet '%s', and not %s.", path, chosen.title, some_of(others))
        return _as_csv(chosen.iter_rows(values_only=True), path)
    except (zipfile.BadZipFile, LookupError, OSError, SyntaxError, TypeError, ValueError) as error:
        raise InputError(
            "is not an Excel workbook", "Save it again as .xlsx or CSV.", path
        ) from error


def _has_column(sheet: Any, is_wanted: Callable[[str], bool]) -> bool:
    rows = islice(sheet.iter_rows(values_only=True), HEADER_WITHIN_ROWS)
    return any(is_wanted(_as_typed(cell).strip()) for row in rows for cell in row)


def _as_csv(rows: Iterable[Sequence[object]], path: Path) -> str:
    text, cells = io.StringIO(), 0
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        if (cells := cells + len(row) + 1) > _MOST_CELLS:
            raise InputError(f"is over the limit of {_MOST_CELLS:,} cells", "Split it.", path)
        writer.writerow(map(_as_typed, row))
    return text.getvalue()


def _as_typed(cell: object) -> str:
    """Undo what Excel makes of typed text, as far as it can be undone: `3`, `true`, `12:30`."""
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(cell, datetime.time):
        return cell.isoformat().removesuffix(":00")
    if isinstance(cell, bool | float):
        return str(cell).lower().removesuffix(".0")
    return "" if cell is None else str(cell)


def write_workbook(path: Path, rows: Sequence[Sequence[str]]) -> None:
    """Write every cell as text, so that `=1+1` is no formula and `007` no number."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.active
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.number_format = "@"
            if text:
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub("?", text), "s"
    for column in sheet.columns:
        longest = max(len(cell.value or "") for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(_WIDEST_COLUMN, longest + 2)
        column[0].font = Font(bold=True)
    sheet.freeze_panes = "A2"
    with writing(path) as file:
        workbook.save(file)
