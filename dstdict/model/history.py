"""What an earlier dictionary means for a new one: its decisions, and its edits by hand."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from dstdict.model.acceptance import needed_probability
from dstdict.model.dictionary import USER, Dictionary, Entries, Entry, each_spelling_once
from dstdict.model.ontology import Ontology
from dstdict.model.phrases import name_key, spelling_key


class Undone(NamedTuple):
    """An entry whose status someone changed without marking it as reviewed."""

    slot: str
    value: str
    entry: Entry


def namer(names: Collection[str]) -> Callable[[str], str]:
    """Make a function that gives an old name's place among `names`: `Sick_Leave` for `sick leave`.

    A name that has none there, or that fits two, comes back as it is.
    """
    alike: dict[str, list[str]] = {}

    def current(name: str) -> str:
        if name in names:
            return name
        for known in () if alike else names:
            alike.setdefault(name_key(known), []).append(known)
        found = alike.get(name_key(name), [])
        return found[0] if len(found) == 1 else name

    return current


def under_current_names(entries: Entries, ontology: Ontology) -> Iterator[tuple[str, str, Entry]]:
    """Yield `(slot, value, entry)`, with the slot and the value spelt as `ontology` spells them."""
    slot_named = namer(ontology.slots)
    for old_slot, values in entries.items():
        given = ontology.slots.get(slot := slot_named(old_slot))
        value_named = namer(given.values if given else ())
        for old_value, found in values.items():
            value = value_named(old_value)
            yield from ((slot, value, entry) for entry in found)


def decisions_in(earlier: Iterable[Dictionary], ontology: Ontology) -> Entries:
    """Return the reviewed entries of the dictionaries' values, the retired ones too."""
    parts = (part for d in earlier for part in (d.retired, d.slots))
    return _reviewed(one for part in parts for one in under_current_names(part, ontology))


def slot_phrase_decisions_in(earlier: Iterable[Dictionary], ontology: Ontology) -> Entries:
    slot_named = namer(ontology.slots)
    return _reviewed(
        (slot_named(slot), kind, entry)
        for dictionary in earlier
        for slot, lists in dictionary.slot_phrases.items()
        for kind, entries in lists.items()
        for entry in entries
    )


def _reviewed(entries: Iterable[tuple[str, str, Entry]]) -> Entries:
    """Collect what was reviewed. Where a phrase was decided twice, the later decision holds."""
    found: dict[str, dict[str, list[Entry]]] = {}
    for slot, value, entry in entries:
        if entry.reviewed:
            found.setdefault(slot, {}).setdefault(value, []).append(entry)
    return {slot: {v: each_spelling_once(e) for v, e in found[slot].items()} for slot in found}


def undone_edits(old: Dictionary, new: Dictionary) -> Iterator[Undone]:
    """Yield the unreviewed entries of `old` whose status no build gave, and `new` has not kept."""
    now = {(slot, value, spelling_key(e.phrase)): e for slot, value, e in new.entries()}
    same_settings = old.built_with.settings == new.built_with.settings
    for slot, value, entry in under_current_names(old.slots, new.ontology):
        rebuilt = now.get((slot, value, spelling_key(entry.phrase)))
        if entry.reviewed or (rebuilt and (rebuilt.reviewed or rebuilt.status == entry.status)):
            continue
        # With the same figures and settings, a build would have given the same status.
        differs_only_so = rebuilt == entry.model_copy(update={"status": rebuilt and rebuilt.status})
        if (same_settings and differs_only_so) or _contradicts_itself(entry, rebuilt, old):
            yield Undone(slot, value, entry)


def _contradicts_itself(entry: Entry, rebuilt: Entry | None, built: Dictionary) -> bool:
    """True if the status does not fit the entry's own reason, sources or probability."""
    if USER in entry.sources:
        return entry.status != "accepted"
    if entry.status == "rejected":
        return not entry.reason
    threshold = built.built_with.settings.get("threshold")
    if entry.probability is None or not isinstance(threshold, float):
        return entry.status == "accepted" and bool(entry.reason)
    passes = entry.probability >= needed_probability(threshold, built.language)
    if entry.status == "suggested":
        return not entry.reason and passes
    may_be_a_form = "inflection" in entry.sources  # A build may accept that at any threshold.
    return bool(entry.reason) or (rebuilt is not None and not passes and not may_be_a_form)
