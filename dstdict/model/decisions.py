"""A reviewer's decisions, as edits to a dictionary that can be taken back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from dstdict.errors import InputError
from dstdict.model.dictionary import USER, Dictionary, Entries, Entry, Status
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import phrase_key, spelling_key
from dstdict.model.reasons import Code, Reason

Part = Literal["slots", "slot_phrases", "retired"]


class Place(NamedTuple):
    """Where one list of entries is. In `slot_phrases`, the value is `name` or `dontcare`."""

    part: Part
    slot: str
    value: str

    @property
    def means_a_value(self) -> bool:
        """True if its phrases answer the slot, so that no other such list may share one."""
        return self.part == "slots" or (self.part, self.value) == ("slot_phrases", DONTCARE)

    def entries_in(self, dictionary: Dictionary) -> tuple[Entry, ...]:
        return getattr(dictionary, self.part).get(self.slot, {}).get(self.value, ())


def places_in(dictionary: Dictionary) -> Iterator[Place]:
    """Yield the lists that a reviewer reads: each slot's values, and then its own phrases."""
    for slot, values in dictionary.slots.items():
        yield from (Place("slots", slot, value) for value in values)
        yield from (Place("slot_phrases", slot, n) for n in dictionary.slot_phrases.get(slot, ()))


class Edit(NamedTuple):
    """One change to one entry. An entry that was added has no `before`."""

    place: Place
    before: Entry | None
    after: Entry | None


class _List:
    """One list under edit. An entry keeps its position, and a removed one leaves None there."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: list[Entry | None] = []
        self._positions: dict[str, list[int]] = defaultdict(list)
        for entry in entries:
            self.entries[self.new_position(entry.phrase)] = entry

    def new_position(self, phrase: str) -> int:
        self._positions[spelling_key(phrase)].append(len(self.entries))
        self.entries.append(None)
        return len(self.entries) - 1

    def spelt(self, phrase: str) -> dict[int, Entry]:
        """Return the phrase's entries by position. An edit by hand may have left several."""
        positions = self._positions.get(spelling_key(phrase), ())
        return {position: entry for position in positions if (entry := self.entries[position])}


class Draft:
    """A dictionary under review. Lists that no decision touches stay the same objects.

    A list or a slot is indexed when a decision first needs it, so n decisions cost O(n).
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self.original = dictionary
        self.edits: list[Edit] = []
        self._lists: dict[Place, _List] = {}
        self._spellings: dict[str, dict[str, dict[tuple[Place, str], None]]] = {}
        self._edited: Dictionary | None = dictionary

    @property
    def dictionary(self) -> Dictionary:
        """The original with every edit so far. It is put together anew after an edit."""
        if self._edited is None:
            changed: dict[str, Entries] = defaultdict(lambda: defaultdict(dict))
            for place in dict.fromkeys(edit.place for edit in self.edits):
                entries = tuple(filter(None, self._lists[place].entries))
                changed[place.part][place.slot][place.value] = entries
            parts = {part: dict(getattr(self.original, part)) for part in changed}
            for part, slots in changed.items():
                parts[part] |= {slot: parts[part].get(slot, {}) | slots[slot] for slot in slots}
            self._edited = self.original.model_copy(update=parts)
        return self._edited

    def find(self, place: Place, phrase: str) -> Entry | None:
        return next(iter(self._list(self._current(place)).spelt(phrase).values()), None)

    def claims(self, place: Place, phrase: str) -> list[tuple[Place, Entry]]:
        """List the entries of the same phrase under the siblings, and under "no preference"."""
        if not (place := self._current(place)).means_a_value:
            return []
        return [
            (other, entry)
            for other, spelling in self._spellings_in(place.slot).get(phrase_key(phrase), ())
            if other != place
            for entry in self._list(other).spelt(spelling).values()
        ]

    def accept(self, place: Place, phrase: str) -> None:
        """Accept or add a phrase. A sibling that has it loses it, unless a person put it there."""
        self._decide(place, phrase, "accepted")
        reason = Reason(Code.ACCEPTED_FOR_SIBLING, place.value)
        lost = {"status": "rejected", "reason": reason.message}
        for other, claim in self.claims(place, phrase):
            for position, entry in self._list(other).spelt(claim.phrase).items():
                if is_open(entry):
                    self._put(other, position, entry.model_copy(update=lost))

    def reject(self, place: Place, phrase: str) -> None:
        self._decide(place, phrase, "rejected")

    def move(self, place: Place, phrase: str, sibling: str) -> None:
        """Move a phrase. It stays behind as rejected, so that no build offers it there again."""
        self.reject(place, phrase)
        self.accept(Place("slots", place.slot, sibling), phrase)

    def undo(self, edits: list[Edit]) -> None:
        """Take edits back, unless a person has since decided otherwise. A rebuild is allowed."""
        for place, before, after in reversed(edits):
            if after is None:
                raise InputError("no decision made this edit", "Nothing was undone.")
            now = self._list(place := self._current(place)).spelt(after.phrase)
            if not after.reviewed and all(entry.reviewed for entry in now.values()):
                continue
            made = after.status, after.reviewed
            if not (positions := [n for n, e in now.items() if (e.status, e.reviewed) == made]):
                raise InputError(f"'{after.phrase}' has changed since", "Nothing was undone.")
            self._put(place, positions[-1], before)

    def _current(self, place: Place) -> Place:
        """Find where the value is now, since a rebuild may have retired it or brought it back."""
        if place.part == "slot_phrases":
            return place
        is_present = place.value in self.original.slots.get(place.slot, ())
        return place._replace(part="slots" if is_present else "retired")

    def _list(self, place: Place) -> _List:
        if place not in self._lists:
            self._lists[place] = _List(place.entries_in(self.original))
        return self._lists[place]

    def _spellings_in(self, slot: str) -> dict[str, dict[tuple[Place, str], None]]:
        """Map each phrase key of a slot to the lists that have it, each with its spelling there."""
        if slot not in self._spellings:
            self._spellings[slot] = defaultdict(dict)
            values = (Place("slots", slot, value) for value in self.original.slots.get(slot, ()))
            for place in (*values, Place("slot_phrases", slot, DONTCARE)):
                edited = self._lists.get(place)
                entries = edited.entries if edited else place.entries_in(self.original)
                for entry in filter(None, entries):
                    self._spellings[slot][entry.key][place, entry.phrase] = None
        return self._spellings[slot]

    def _decide(self, place: Place, phrase: str, status: Status) -> None:
        edited = self._list(place := self._current(place))
        entries = edited.spelt(phrase) or {edited.new_position(phrase): Entry(phrase=phrase)}
        decided = {"status": status, "reviewed": True}
        for position, entry in entries.items():
            self._put(place, position, entry.model_copy(update=decided))

    def _put(self, place: Place, position: int, after: Entry | None) -> None:
        entries = self._lists[place].entries
        if entries[position] == after:
            return
        self.edits.append(Edit(place, entries[position], after))
        entries[position], self._edited = after, None
        if after and place.means_a_value and place.slot in self._spellings:
            self._spellings[place.slot][after.key][place, after.phrase] = None


def is_open(entry: Entry) -> bool:
    """True if the entry awaits a decision: a build offered it, and nobody has reviewed it."""
    return not entry.reviewed and entry.status != "rejected" and USER not in entry.sources
