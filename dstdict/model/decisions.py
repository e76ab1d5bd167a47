"""A reviewer's decisions, as edits to a dictionary that can be taken back."""

from typing import Literal, NamedTuple

from dstdict.errors import InputError
from dstdict.model.dictionary import USER, Dictionary, Entry, Status
from dstdict.model.phrases import phrase_key, spelling_key
from dstdict.model.reasons import Code, Reason

Part = Literal["slots", "slot_phrases", "retired"]


class Place(NamedTuple):
    """Where one list of entries is. In `slot_phrases`, the value is `name` or `dontcare`."""

    part: Part
    slot: str
    value: str


class Edit(NamedTuple):
    """One change to one entry. An entry that was added has no `before`."""

    place: Place
    before: Entry | None
    after: Entry | None


class Draft:
    """A dictionary under review. Lists that no decision touches stay the same objects."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.edits: list[Edit] = []

    def entries(self, place: Place) -> tuple[Entry, ...]:
        return getattr(self.dictionary, place.part).get(place.slot, {}).get(place.value, ())

    def find(self, place: Place, phrase: str) -> Entry | None:
        key = spelling_key(phrase)
        return next((e for e in self.entries(place) if spelling_key(e.phrase) == key), None)

    def accept(self, place: Place, phrase: str) -> None:
        """Accept or add a phrase. A sibling that has it loses it, unless a person put it there."""
        place, key = self._current(place), phrase_key(phrase)
        self._decide(place, phrase, "accepted")
        siblings = self.dictionary.slots[place.slot] if place.part == "slots" else {}
        for value, entries in siblings.items():
            for entry in entries if value != place.value else ():
                if is_open(entry) and entry.key == key:
                    reason = Reason(Code.ACCEPTED_FOR_SIBLING, place.value)
                    lost = {"status": "rejected", "reason": reason.message}
                    self._put(place._replace(value=value), entry, entry.model_copy(update=lost))

    def reject(self, place: Place, phrase: str) -> None:
        self._decide(self._current(place), phrase, "rejected")

    def move(self, place: Place, phrase: str, sibling: str) -> None:
        """Move a phrase. It stays behind as rejected, so that no build offers it there again."""
        self.reject(place, phrase)
        self.accept(Place("slots", place.slot, sibling), phrase)

    def undo(self, edits: list[Edit]) -> None:
        """Take edits back, unless a person has since decided otherwise. A rebuild is allowed."""
        for place, before, after in reversed(edits):
            if after is None:
                raise InputError("no decision made this edit", "Nothing was undone.")
            now = self.find(place := self._current(place), after.phrase)
            if not after.reviewed and (now is None or now.reviewed):
                continue
            if now is None or (now.status, now.reviewed) != (after.status, after.reviewed):
                raise InputError(f"'{after.phrase}' has changed since", "Nothing was undone.")
            self._put(place, now, before)

    def _current(self, place: Place) -> Place:
        """Find where the value is now, since a rebuild may have retired it or brought it back."""
        if place.part == "slot_phrases":
            return place
        is_present = place.value in self.dictionary.slots.get(place.slot, ())
        return place._replace(part="slots" if is_present else "retired")

    def _decide(self, place: Place, phrase: str, status: Status) -> None:
        before = self.find(place, phrase)
        entry = before or Entry(phrase=phrase)
        self._put(place, before, entry.model_copy(update={"status": status, "reviewed": True}))

    def _put(self, place: Place, before: Entry | None, after: Entry | None) -> None:
        if before == after:
            return
        entries = self.entries(place)
        edited = [after if e is before else e for e in entries] if before else [*entries, after]
        part = getattr(self.dictionary, place.part)
        values = part.get(place.slot, {}) | {place.value: tuple(filter(None, edited))}
        self.dictionary = self.dictionary.model_copy(
            update={place.part: part | {place.slot: values}}
        )
        self.edits.append(Edit(place, before, after))


def is_open(entry: Entry) -> bool:
    """True if the entry awaits a decision: a build offered it, and nobody has reviewed it."""
    return not entry.reviewed and entry.status != "rejected" and USER not in entry.sources
