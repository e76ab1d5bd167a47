"""A log as a table: CSV, TSV or a workbook, with a column for what the user said."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from dstdict.errors import InputError, suggest
from dstdict.logs.utterances import (
    SLOT_NAMES,
    SPEAKER_NAMES,
    TEXT_NAMES,
    Utterance,
    is_the_users,
    named,
)
from dstdict.model.phrases import name_key
from dstdict.storage.tables import (
    filled_rows,
    separator_of,
    table_text,
    unguarded,
)
from dstdict.storage.workbooks import HEADER_WITHIN_ROWS


def table_utterances(path: Path, column: str | None) -> Iterator[Utterance]:
    wanted = (name_key(column),) if column else TEXT_NAMES
    text = table_text(path, lambda cell: name_key(cell) in wanted)
    separator = separator_of(text)
    rows = (cells for _, cells in filled_rows(text, separator, path))
    opening = list(islice(rows, HEADER_WITHIN_ROWS))
    place = next((n for n, cells in enumerate(opening) if named(cells, wanted)), None)
    if place is None:
        _refuse_unless_one_column(opening, column, path)
        yield from (Utterance(f"{separator} ".join(cells)) for cells in chain(opening, rows))
        return
    header = opening[place]
    said, slot, speaker = (named(header, names) for names in (wanted, SLOT_NAMES, SPEAKER_NAMES))
    for cells in chain(opening[place + 1 :], rows):
        if len(header) == 1:  # With one column, people leave a comma in a sentence unquoted.
            cells = [f"{separator} ".join(cells)]
        row: dict[str | None, str] = dict(zip(header, cells, strict=False))
        if is_the_users(row.get(speaker)):
            yield Utterance(unguarded(row.get(said, "")), row.get(slot, ""))


def _refuse_unless_one_column(opening: list[list[str]], column: str | None, path: Path) -> None:
    """A bare list of utterances needs no header."""
    header = [*filter(None, max(opening, key=lambda cells: sum(map(bool, cells)), default=[]))]
    if column and header:
        raise InputError(f"has no column '{column}'", suggest(column, header), path)
    if 2 * sum(len(cells) > 1 for cells in opening) > len(opening):
        remedy = f"Name it with --column. The table starts: {', '.join(header[:20])}"
        raise InputError("does not say which column has the user's words", remedy, path)
