"""The one rule that looks beyond a slot. It runs after each slot has been built or recalled."""

from collections.abc import Mapping

from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.model.dictionary import ByValue, Entries, Entry
from dstdict.model.phrases import as_words, contains, phrase_key
from dstdict.model.reasons import Code, Reason


def doubt_other_slots_values(proposed: Mapping[SpokenSlot, ByValue]) -> Entries:
    """Doubt a value's short form that is another slot's value: "pub" for the food `pub food`."""
    values = {key for slot in proposed for key in slot.value_keys}
    doubt = {"status": "suggested", "reason": Reason(Code.ALSO_FITS_SLOT).message}

    def checked(entry: Entry, value: str) -> Entry:
        is_taken = entry.key in values and contains(phrase_key(as_words(value)), entry.key)
        return entry.model_copy(update=doubt) if is_taken and not entry.reason else entry

    return {
        slot.name: {v: tuple(checked(entry, v) for entry in found[v]) for v in found}
        for slot, found in proposed.items()
    }
