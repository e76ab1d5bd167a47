"""Entries that another command adds to a dictionary, and that every later build carries over.

They come from a source that is marked `is_carried`. They keep the status that their command gave
them, as their scores are not the ranker's. Where several entries of a slot claim one phrase, the
first of these keeps it: what a person listed or decided, an accepted carried entry, an accepted
entry of the build, a suggested carried entry, and a suggestion of the build.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from dstdict.building.candidates.table import CARRIED
from dstdict.building.rules.added_phrases import AddedPhraseRules
from dstdict.model.dictionary import LEARNED, ByValue, Dictionary, Entries, Entry
from dstdict.model.history import under_current_names
from dstdict.model.ontology import DONTCARE, Ontology
from dstdict.model.reasons import Code, Reason

Claim = tuple[str, str, Entry]
"""A slot, a value or `dontcare`, and an entry for it."""

_PROVEN_SCORE = 0.6  # One word reaches this with three labelled turns for it, and none against.


def is_carried(entry: Entry) -> bool:
    return not entry.reviewed and not CARRIED.isdisjoint(entry.sources)


def carried_in(earlier: Iterable[Dictionary], ontology: Ontology) -> list[Claim]:
    """List the dictionaries' carried entries. Of two for one phrase, the later one holds."""
    found = {
        (slot, value, entry.key): (slot, value, entry)
        for dictionary in earlier
        for part in (dictionary.retired, dictionary.slots, _no_preference(dictionary))
        for slot, value, entry in under_current_names(part, ontology)
        if is_carried(entry)
    }
    return list(found.values())


def claims_in(dictionary: Dictionary) -> Iterator[Claim]:
    """Yield the entries of every value, and those for having no preference."""
    yield from dictionary.entries()
    yield from under_current_names(_no_preference(dictionary), dictionary.ontology)


def without_sources(
    dictionary: Dictionary, sources: Collection[str], even_confirmed: bool = False
) -> Dictionary:
    """Take back what these sources added, for a command that finds it anew.

    A phrase that another source offered too stays as a suggestion. A reviewed entry stays as it
    is, unless it is accepted and `even_confirmed` is set.
    """

    def kept(entries: tuple[Entry, ...]) -> Iterator[Entry]:
        for entry in entries:
            others = tuple(source for source in entry.sources if source not in sources)
            is_fixed = entry.reviewed and not (even_confirmed and entry.status == "accepted")
            if is_fixed or others == entry.sources:
                yield entry
            elif others:
                left = {"sources": others, "status": "suggested", "reviewed": False}
                yield entry.model_copy(update=left)

    return dictionary.with_lists(kept)


def with_entries(dictionary: Dictionary, claims: Iterable[Claim]) -> Dictionary:
    """Add entries of a carried source, under the reviews and the conflict rules.

    An entry for a value that the dictionary lacks is retired, and so returns with the value.
    """
    by_slot: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    for slot, value, entry in claims:
        by_slot[slot].append((value, entry))
    if not by_slot:
        return dictionary
    rules = AddedPhraseRules(dictionary.ontology)
    slots, about, retired = map(
        _copy, (dictionary.slots, dictionary.slot_phrases, dictionary.retired)
    )
    for slot, added in by_slot.items():
        lists = {}
        if slot in slots:  # A value that is itself called `dontcare` takes that list's place.
            lists = {DONTCARE: about.setdefault(slot, {}).get(DONTCARE, ())} | slots[slot]
        judged = [(v, _judged(slot, v, entry, rules)) for v, entry in added if v in lists]
        for value, entries in _joined(lists, judged):
            (slots if value in slots[slot] else about)[slot][value] = entries
        for value, entry in added:
            if value not in lists:
                waiting = retired.setdefault(slot, {}).get(value, ())
                if all(other.key != entry.key for other in waiting):
                    retired[slot][value] = (*waiting, entry)
    return dictionary.model_copy(update={"slots": slots, "slot_phrases": about, "retired": retired})


def _no_preference(dictionary: Dictionary) -> Entries:
    lists = dictionary.slot_phrases
    return {slot: {DONTCARE: lists[slot].get(DONTCARE, ())} for slot in lists}


def _copy(entries: Entries) -> Entries:
    return {slot: dict(values) for slot, values in entries.items()}


def _judged(slot: str, value: str, entry: Entry, rules: AddedPhraseRules) -> Entry:
    """Apply the rules afresh, as the ontology may have changed since the entry was added."""
    if entry.reviewed:
        return entry
    if bar := rules.bar(slot, value, entry.key):
        return entry.model_copy(update={"status": "rejected", "reason": bar.message})
    is_proven = LEARNED in entry.sources and (entry.score or 0) >= _PROVEN_SCORE
    if doubt := rules.doubt(slot, value, entry.key, is_proven):
        return entry.model_copy(update={"status": "suggested", "reason": doubt.message})
    if entry.status == "rejected" and entry.reason:  # Its bar has gone.
        return entry.model_copy(update={"status": "suggested", "reason": None})
    return entry


def _joined(
    lists: ByValue, added: list[tuple[str, Entry]]
) -> Iterator[tuple[str, tuple[Entry, ...]]]:
    """Yield one slot's lists with the entries added, so that one value at most offers a phrase."""
    holders: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    for value, entries in lists.items():
        for entry in entries:
            holders[entry.key].append((value, entry))
    new: dict[str, dict[str, Entry]] = defaultdict(dict)
    owners: dict[str, str] = {}
    for value, entry in sorted(added, key=lambda pair: _rank(pair[1])):
        rivals = (e for v, e in holders[entry.key] if v == value or _compete(entry, e))
        if any(_rank(rival) < _rank(entry) for rival in rivals):
            continue
        if entry.status == "rejected" or owners.setdefault(entry.key, value) == value:
            own = (e for v, e in holders[entry.key] if v == value and e.status != "rejected")
            sources = dict.fromkeys(source for e in (entry, *own) for source in e.sources)
            new[value].setdefault(entry.key, entry.model_copy(update={"sources": (*sources,)}))
    for value, entries in lists.items():
        old = [_unless_lost(e, value, owners) for e in entries if e.key not in new[value]]
        offered = [e for e in new[value].values() if e.status != "rejected"]
        barred = [e for e in new[value].values() if e.status == "rejected"]
        place = max((n + 1 for n, e in enumerate(old) if e.status == "accepted"), default=0)
        yield value, (*old[:place], *offered, *old[place:], *barred)


def _compete(first: Entry, second: Entry) -> bool:
    return "rejected" not in (first.status, second.status)


def _rank(entry: Entry) -> tuple[bool, bool, bool, bool]:
    """Order the claims to a phrase, the strongest first."""
    is_idle = entry.status != "accepted"
    return not entry.is_users, is_idle, not is_carried(entry), entry.status == "rejected"


def _unless_lost(entry: Entry, value: str, owners: dict[str, str]) -> Entry:
    if entry.status == "rejected" or (owner := owners.get(entry.key, value)) == value:
        return entry
    reason = Reason(Code.FITS_SIBLING_BETTER, owner)
    return entry.model_copy(update={"status": "rejected", "reason": reason.message})
