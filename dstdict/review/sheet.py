"""Entries for a colleague's spreadsheet, and their decisions from it.

Spreadsheets rewrite what looks like a number or a date, so each row carries an id that they leave
alone. Only rows with a decision count, so an old sheet's empty rows take back nothing.
"""

import logging
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from dstdict.building.explaining import likelihood, why
from dstdict.errors import InputError, some_of, suggest
from dstdict.model.decisions import Draft, Place, places_in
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


class _Names:
    """Finds a name as it is written, or else as it is said if only one is said so."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    @cached_property
    def _by_words(self) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for name in self._names:
            words = as_words(name)
            found[words] = None if words in found else name
        return found

    def find(self, cell: str) -> str | None:
        return cell if cell in self._names else self._by_words.get(as_words(cell))


class _Places:
    """Finds the list that a row's `slot` and `value` cells name."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._lists, self._slots = dictionary.slots, _Names(dictionary.slots)
        self._values = {slot: _Names(values) for slot, values in dictionary.slots.items()}

    def find(self, slot: str, value: str, may_be_gone: bool) -> Place:
        name = self._slots.find(slot)
        if name and (found := self._values[name].find(value)):
            return Place("slots", name, found)
        for key, label in SLOT_LISTS.items():
            if (name or may_be_gone) and as_words(value) == as_words(label):
                return Place("slot_phrases", name or slot, key)
        if may_be_gone and slot and value:
            return Place("retired", name or slot, value)
        if name is None:
            raise InputError(f"there is no slot '{slot}'", suggest(slot, self._lists))
        raise InputError(f"'{name}' has no value '{value}'", suggest(value, self._lists[name]))


def write_sheet(dictionary: Dictionary, path: Path, force: bool = False) -> int:
    """Write the entries that no build turned down, and return their number."""
    guard_output(path, Kind("sheet, or has decisions or edits in it", _is_undecided_sheet), force)
    rows = [
        [
            *(place.slot, _value_cell(place), entry.phrase, "", "", entry.status),
            "" if (score := likelihood(entry)) is None else f"{score:.2f}",
            why(entry),
            _row_id(place, entry.phrase),
        ]
        for place, entry in sorted(_placed(dictionary), key=lambda one: _urgency(one[1]))
        if entry.status != "rejected" or entry.reviewed
    ]
    write_table(path, [COLUMNS, *rows], for_excel=True)
    return len(rows)


def _urgency(entry: Entry) -> tuple[bool, int]:
    """The most heard come first, and what was decided in an earlier round comes last."""
    return entry.reviewed, -(entry.count or 0)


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
    known = {_row_id(place, e.phrase): (place, e) for place, e in _placed(draft.original)}
    places = _Places(draft.original)
    decided: dict[tuple[Place, str], tuple[str, int]] = {}
    undecided = []
    for line, cells in _rows(read_table(path, _NEEDED)):
        written = known.get(cells["id"].lower())
        if not _says_something(cells):
            if written and cells["status"].lower() not in ("", written[1].status):
                undecided.append(str(line))
            continue
        try:
            for place, phrase, status in _decisions(cells, written, places):
                other, at = decided.setdefault((place, spelling_key(phrase)), (status, line))
                if other != status:
                    raise InputError(f"line {at} has '{phrase}' {other}", "Keep one decision.")
                (draft.accept if status == "accepted" else draft.reject)(place, phrase)
        except InputError as error:
            raise InputError(error.problem, error.remedy, path, line) from error
    if undecided:
        log.warning(
            "Only the `decision` column is read. These lines have no decision, but their `status`"
            " differs from the dictionary's: %s.",
            some_of(undecided),
        )
    _warn_of_reversals(draft)
    _warn_of_siblings(draft)


def _warn_of_reversals(draft: Draft) -> None:
    """The sheet may be older than the decisions that it overturns."""
    overturned = [
        f"'{after.phrase}' ({place.value}) is now {after.status}"
        for place, before, after in draft.edits
        if before and after and before.reviewed and before.status != after.status
    ]
    if overturned:
        log.warning("The sheet reverses earlier decisions: %s.", some_of(overturned))


def _warn_of_siblings(draft: Draft) -> None:
    """A sheet cannot ask which value keeps a phrase, as the page does, so this says what it did."""
    taken, shared = dict[str, None](), dict[str, None]()
    for place, before, after in draft.edits:
        if after and after.status == "accepted":
            for other, entry in draft.claims(place, after.phrase):
                if entry.status == "accepted":
                    shared[f"'{after.phrase}' ({other.value} and {place.value})"] = None
        elif before and before.status == "accepted":
            now = draft.find(place, before.phrase)
            if now and not now.reviewed:
                taken[f"'{before.phrase}' from {place.value}"] = None
    if taken:
        log.warning("Accepting these took them from another value: %s.", some_of([*taken]))
    if shared:
        log.warning(
            "Two values now have each of these phrases. Reject it under one of them: %s.",
            some_of([*shared]),
        )


def _placed(dictionary: Dictionary) -> Iterator[tuple[Place, Entry]]:
    return ((place, e) for place in places_in(dictionary) for e in place.entries_in(dictionary))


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
    cells: Cells, written: tuple[Place, Entry] | None, places: _Places
) -> Iterator[tuple[Place, str, str]]:
    if written:
        place, entry = written
        originals = {"slot": place.slot, "value": _value_cell(place), "phrase": entry.phrase}
        cells = cells | {k: text for k, text in originals.items() if _is_rewritten(cells[k], text)}
    word, phrase = cells["decision"].lower().rstrip(".!"), cells["phrase"]
    if word not in {*_ACCEPT, *_REJECT, "", *(["move"] if cells["move to"] else [])}:
        remedy = "Write accept or reject, or name a sibling value under `move to`."
        raise InputError(f"'{cells['decision']}' is not a decision", remedy)
    if not phrase or len(phrase) > MAX_PHRASE_LENGTH:
        raise InputError("the phrase is empty or too long", "Mend it, or remove the row.")
    place = places.find(cells["slot"], cells["value"], may_be_gone=bool(cells["id"]))
    sibling = cells["move to"] and places.find(place.slot, cells["move to"], may_be_gone=False)
    if sibling and sibling != place:
        yield place, phrase, "rejected"
        yield sibling, phrase, "accepted"
    else:
        yield place, phrase, "rejected" if word in _REJECT else "accepted"


def _is_rewritten(cell: str, original: str) -> bool:
    """Whether a spreadsheet, and not a person, made `cell` of `original`."""
    lost_letters = "?" in cell and not original.isascii()
    return lost_letters or bool(_COMPUTABLE.search(original) and _COMPUTED.fullmatch(cell))
