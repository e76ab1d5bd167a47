"""Files of `term1,term2,attribute`, with or without a label of 0 or 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from dstdict.errors import InputError
from dstdict.storage.files import read_text
from dstdict.storage.schema import MAX_PHRASE_LENGTH
from dstdict.storage.tables import body_of, filled_rows, separator_of, unguarded

_COLUMNS = [r"(term|word)[ _]?1", r"(term|word)[ _]?2", "attribute|feature", "label|answer"]
_LABELS = {"0": False, "1": True, "0.0": False, "1.0": True, "false": False, "true": True}
_LAYOUT = "Write term1,term2,attribute, and then 0 or 1 if the answer is known."


class Triple(NamedTuple):
    term1: str
    term2: str
    attribute: str


@dataclass(frozen=True)
class Row:
    triple: Triple
    label: bool | None
    line: int


def read_triples(path: Path, *, labelled: bool = False) -> list[Row]:
    text = read_text(path)
    rows = list(filled_rows(text, separator_of(text), path))
    found = [_row(cells, path, line, labelled) for line, cells in body_of(rows, _COLUMNS, 3)]
    if not found:
        raise InputError("holds no triples", _LAYOUT, path)
    return found


def _row(cells: list[str], path: Path, line: int, labelled: bool) -> Row:
    while cells and not cells[-1]:
        cells.pop()
    label = _LABELS.get(cells[3].lower()) if len(cells) == 4 else None
    if len(cells) not in (3, 4):
        problem = f"expected 3 or 4 fields, found {len(cells)}"
    elif not all(cells):
        problem = f"field {cells.index('') + 1} is empty"
    elif max(map(len, cells)) > MAX_PHRASE_LENGTH:
        problem = f"a field is over {MAX_PHRASE_LENGTH:,} characters"
    elif cells[2] in ("0", "1") and len(cells) == 3:
        problem = "a label stands in the attribute's place"
    elif label is None and (labelled or len(cells) == 4):
        problem = f"the label is '{cells[3]}'" if len(cells) == 4 else "the label is missing"
    else:
        return Row(Triple(*map(unguarded, cells[:3])), label, line)
    raise InputError(problem, _LAYOUT, path, line)


def read_labelled(paths: Sequence[Path]) -> list[Row]:
    return [row for path in paths for row in read_triples(path, labelled=True)]
