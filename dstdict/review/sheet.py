"""Entries for a colleague's spreadsheet, and their decisions from it.

Spreadsheets rewrite what looks like a number or a date, so each row carries an id that they leave
alone. Only rows with a decision count: an old sheet takes back nothing that was decided since.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from dstdict.building.explaining import why
from dstdict.errors import InputError, some_of, suggest
from dstdict.model.decisions import Draft, Place
from dstdict.model.dictionary import SLOT_LISTS, Dictionary, Entry
from dstdict.model.phrases import as_words, spelling_key
from dstdict.storage.cache import fingerprint
from dstdict.storage.overwriting import Kind, guard_output
from dstdict.storage.schema import MAX_PHRASE_LENGTH
from dstdict.storage.tables import Table, read_table, write_table
from dstdict.storage.workbooks import has_several_sheets

log = logging.getLogger(__name__)

COLUMNS = ["slot", "value", "phrase", "decision", "move to", "status", "score", "why", "id"]
_NEEDED = COLUMNS[:4]
_ACCEPT = {"accept", "accepted", "a", "yes", "y", "ok", "keep", "true", "1", "✓", "✔"}
_REJECT = {"reject", "rejected", "r", "no", "n", "false", "0", "✗", "✘"}
_TRUTH = r"true|false|wahr|falsch|vero|falso|vrai|faux|verdadero"
_COMPUTABLE = re.compile(rf"\d|^'*[-+=@]|^({_TRUTH})$", re.IGNORECASE)
_COMPUTED = re.compile(rf"{_TRUTH}|#.*|(?=.*\d)(?!.*[^\W\d]{{4}}).*", re.IGNORECASE)

Cells = dict[str, str]


def write_sheet(dictionary: Dictionary, path: Path, force: bool = False) -> int:
    """Write the entries, but for those that a build turned down, and return how many there are."""
    guard_output(path, Kind("sheet, or has decisions or edits in it", _is_undecided_sheet), force)
    rows = [
        [
            *(place.slot, _value_cell(place), entry.phrase, "", "", entry.status),
            "" if entry.score is None else f"{entry.score:.2f}",
            why(entry),
            _row_id(place, entry.phrase),
        ]
        for place, entry in _placed(dictionary)
        if entry.status != "rejected" or entry.reviewed
    ]
    write_table(path, [COLUMNS, *rows], for_excel=True)
    return len(rows)


def _is_undecided_sheet(path: Path) -> bool:
    """True if nobody has worked in it: it has no decision, new column or reworded phrase."""
    table, kinds = read_table(path, _NEEDED), {label: kind for kind, label in SLOT_LISTS.items()}

    def is_as_written(cells: Cells) -> bool:
        slot, value, phrase = cells["slot"], cells["value"], cells["phrase"]
        places = Place("slots", slot, value), Place("slot_phrases", slot, kinds.get(value, value))
        return not _says_something(cells) and cells["id"] in (_row_id(p, phrase) for p in places)

    has_our_columns = list(filter(None, table.header)) == COLUMNS and not has_several_sheets(path)
    return has_our_columns and all(is_as_written(cells) for _, cells in _rows(table))


def apply_sheet(draft: Draft, path: Path) -> None:
    known = {_row_id(place, e.phrase): (place, e) for place, e in _placed(draft.dictionary)}
    decided: dict[tuple[Place, str], tuple[str, int]] = {}
    undecided = []
    for line, cells in _rows(read_table(path, _NEEDED)):
        written = known.get(cells["id"].lower())
        if not _says_something(cells):
            if written and cells["status"].lower() not in ("", written[1].status):
                undecided.append(str(line))
            continue
        try:
            for place, phrase, status in _decisions(cells, written, draft.dictionary):
                other, at = decided.setdefault((place, spelling_key(phrase)), (status, line))
                if other != status:
                    raise InputError(f"line {at} has '{phrase}' {other}", "Keep one decision.")
                (draft.accept if status == "accepted" else draft.reject)(place, phrase)
        except InputError as error:
            raise InputError(error.problem, error.remedy, path, line) from error
    if undecided:
        log.warning(
            "Only the `decision` column is read. These lines have none, and another status than"
            " the dictionary: %s.",
            some_of(undecided),
        )


def _placed(dictionary: Dictionary) -> Iterator[tuple[Place, Entry]]:
    for slot, values in dictionary.slots.items():
        for value, entries in values.items():
            yield from ((Place("slots", slot, value), entry) for entry in entries)
        for name, entries in dictionary.slot_phrases.get(slot, {}).items():
            yield from ((Place("slot_phrases", slot, name), entry) for entry in entries)


def _value_cell(place: Place) -> str:
    return SLOT_LISTS.get(place.value, place.value) if place.part == "slot_phrases" else place.value


def _row_id(place: Place, phrase: str) -> str:
    return "k" + fingerprint(*place, phrase)[:12]


def _rows(table: Table) -> Iterator[tuple[int, Cells]]:
    for line, row in table.rows:
        yield line, dict.fromkeys(COLUMNS, "") | dict(zip(table.header, row, strict=False))


def _says_something(cells: Cells) -> bool:
    """A row that someone typed in is a phrase to add."""
    is_typed = cells["phrase"] and not cells["id"] and not cells["status"]
    return bool(cells["decision"] or cells["move to"] or is_typed)


def _decisions(
    cells: Cells, written: tuple[Place, Entry] | None, dictionary: Dictionary
) -> Iterator[tuple[Place, str, str]]:
    if written:
        place, entry = written
        originals = {"slot": place.slot, "value": _value_cell(place), "phrase": entry.phrase}
        cells = cells | {k: text for k, text in originals.items() if _is_rewritten(cells[k], text)}
    word, phrase = cells["decision"].lower().rstrip(".!"), cells["phrase"]
    if word not in {*_ACCEPT, *_REJECT, "", *(["move"] if cells["move to"] else [])}:
        remedy = "Write accept or reject, or name a sibling value under `move to`."
        raise InputError(f"'{cells['decision']}' is no decision", remedy)
    if not phrase or len(phrase) > MAX_PHRASE_LENGTH:
        raise InputError("the phrase is empty or too long", "Mend it, or remove the row.")
    place = _place(cells["slot"], cells["value"], dictionary, may_be_gone=bool(cells["id"]))
    sibling = cells["move to"] and _place(place.slot, cells["move to"], dictionary, False)
    if sibling and sibling != place:
        yield place, phrase, "rejected"
        yield sibling, phrase, "accepted"
    else:
        yield place, phrase, "rejected" if word in _REJECT else "accepted"


def _is_rewritten(cell: str, original: str) -> bool:
    """Whether a spreadsheet, and not a person, made `cell` of `original`."""
    lost_letters = "?" in cell and not original.isascii()
    return lost_letters or bool(_COMPUTABLE.search(original) and _COMPUTED.fullmatch(cell))


def _place(slot: str, value: str, dictionary: Dictionary, may_be_gone: bool) -> Place:
    name = _named(slot, dictionary.slots)
    values = dictionary.slots.get(name or "", {})
    if name and (found := _named(value, values)):
        return Place("slots", name, found)
    for key, label in SLOT_LISTS.items():
        if (name or may_be_gone) and as_words(value) == as_words(label):
            return Place("slot_phrases", name or slot, key)
    if may_be_gone and slot and value:
        return Place("retired", name or slot, value)
    if name is None:
        raise InputError(f"there is no slot '{slot}'", suggest(slot, dictionary.slots))
    raise InputError(f"'{name}' has no value '{value}'", suggest(value, values))


def _named(cell: str, names: Iterable[str]) -> str | None:
    if cell in names:
        return cell
    alike = [name for name in names if as_words(name) == as_words(cell)]
    return alike[0] if len(alike) == 1 else None
