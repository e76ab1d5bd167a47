"""Telling the phrases that we merged into a bot from those that its authors wrote.

A bot does not record who wrote a phrase, but the dictionary that was merged does. Without this,
each week's build would take last week's phrases for the user's own, and breed more from them.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from dstdict.model.dictionary import USER, Dictionary, Entries, Entry
from dstdict.model.history import namer, under_current_names
from dstdict.model.ontology import Ontology, Value
from dstdict.model.phrases import own_keys, phrase_key

Place = tuple[str, str]


def without_merged(
    bot: Ontology, earlier: Sequence[Dictionary], unattached: Collection[Place]
) -> tuple[Ontology, Entries]:
    """Return the bot's ontology as it was before any merge, and the entries that were merged.

    Slots, values and synonyms keep their earlier order, which a merge may have changed. The values
    that are `unattached` stand only in a lookup table. One that we merged as a phrase is no value:
    it is what is left when someone deletes only the synonym.
    """
    if not earlier:
        return bot, {}
    exported, listed = _exported_entries(bot, earlier), _listed_synonyms(bot, earlier)
    before = earlier[-1].ontology.slots
    slots, merged, earlier_name = {}, Entries(), namer(before)
    for name in _in_earlier_order(bot.slots, before):
        slot, values = bot.slots[name], {}
        ours = _our_keys(name, bot, exported)
        phrases = {key for value in slot.values for key in exported[name, value]}
        old = before.get(earlier_name(name))
        for value in _in_earlier_order(slot.values, old.values if old else ()):
            if (
                (name, value) in unattached
                and (name, value) not in listed
                and phrase_key(value) in phrases
            ):
                continue
            values[value] = given = slot.values[value]
            if (name, value) in listed:
                values[value] = _own_part(given, listed[name, value], ours(value, given))
                held = set(map(phrase_key, given.synonyms))
                entries = (e for e in exported[name, value].values() if not e.reviewed)
                accepted = (
                    e.model_copy(update={"status": "accepted"}) for e in entries if e.key in held
                )
                merged.setdefault(name, {})[value] = tuple(accepted)
        slots[name] = slot.model_copy(update={"values": values})
    return bot.model_copy(update={"slots": slots}), merged


def _our_keys(
    slot: str, bot: Ontology, exported: dict[Place, dict[str, Entry]]
) -> Callable[[str, Value], set[str]]:
    """Make a function that gives the keys which a merge may have put under a value of `slot`."""
    sharing = [other for other in bot.slots if _entity(bot, other) == _entity(bot, slot)]
    entries = (e for value in bot.slots[slot].values for e in exported[slot, value].values())
    # A review may have moved one of these here from the sibling that we had merged it under.
    confirmed = {entry.key for entry in entries if entry.reviewed and entry.status == "accepted"}

    def ours(value: str, given: Value) -> set[str]:
        moved = confirmed.intersection(map(phrase_key, given.synonyms))
        # An export may also add the value's own words: "sick leave" for `sick_leave`.
        return own_keys(value).union(moved, *(exported[other, value] for other in sharing))

    return ours


def _entity(ontology: Ontology, slot: str) -> str:
    return ontology.slots[slot].entity or slot


def _exported_entries(
    bot: Ontology, earlier: Iterable[Dictionary]
) -> dict[Place, dict[str, Entry]]:
    """Return the entries that a merge may have written, by their keys."""
    known: dict[Place, dict[str, Entry]] = defaultdict(dict)
    for dictionary in earlier:
        for slot, value, entry in under_current_names(dictionary.slots, bot):
            # A suggestion may have passed an earlier build's cut-off.
            if entry.reviewed or (entry.could_be_accepted and USER not in entry.sources):
                known[slot, value][entry.key] = entry
    return known


def _listed_synonyms(bot: Ontology, earlier: Iterable[Dictionary]) -> dict[Place, list[str]]:
    """Return what was the user's own for each value that an earlier dictionary has."""
    listed, slot_named = {}, namer(bot.slots)
    for dictionary in earlier:
        for old_name, slot in dictionary.ontology.slots.items():
            if (name := slot_named(old_name)) in bot.slots:
                value_named = namer(bot.slots[name].values)
                for value, given in slot.values.items():
                    own = [*given.synonyms, *filter(None, [given.say])]
                    listed[name, value_named(value)] = own
    return listed


def _own_part(given: Value, listed: list[str], ours: set[str]) -> Value:
    was_own = {phrase_key(text): place for place, text in reversed([*enumerate(listed)])}
    own = [t for t in given.synonyms if phrase_key(t) in was_own or phrase_key(t) not in ours]
    own.sort(key=lambda text: was_own.get(phrase_key(text), len(listed)))
    # A value that had no phrases looks like an id once it has only ours.
    said = {} if given.say is None or given.say in own else {"say": None, "id": None}
    return given.model_copy(update={"synonyms": tuple(own), **said})


def _in_earlier_order(names: Iterable[str], earlier: Iterable[str]) -> list[str]:
    places = {name: place for place, name in enumerate(earlier)}
    return sorted(names, key=lambda name: places.get(name, len(places)))
