"""Telling the phrases that we merged into a bot from those that its authors wrote.

A bot does not record who wrote a phrase, but the dictionary that was merged does. Without this,
each week's build would take last week's phrases for the user's own, and breed more from them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from dstdict.model.dictionary import USER, Dictionary, Entries, Entry
from dstdict.model.history import namer, under_current_names
from dstdict.model.ontology import Ontology, Value
from dstdict.model.phrases import own_keys, phrase_key

Place = tuple[str, str]


def without_merged(bot: Ontology, earlier: Sequence[Dictionary]) -> tuple[Ontology, Entries]:
    """Return the bot's ontology as it was before any merge, and the entries that were merged.

    Slots, values and synonyms keep their earlier order, which a merge may have changed.
    """
    if not earlier:
        return bot, {}
    known, listed = _exported_entries(bot, earlier), _listed_synonyms(bot, earlier)
    confirmed: dict[str, set[str]] = defaultdict(set)  # A review may have moved these to a sibling.
    for (name, _), by_key in known.items():
        confirmed[name].update(
            k for k, e in by_key.items() if e.reviewed and e.status == "accepted"
        )
    slots, merged = {}, Entries()
    for name in _in_earlier_order(bot.slots, earlier[-1].ontology.slots):
        slot, values = bot.slots[name], {}
        sharing = [other for other in bot.slots if _entity(bot, other) == _entity(bot, name)]
        before = earlier[-1].ontology.slots.get(namer(earlier[-1].ontology.slots)(name))
        for value in _in_earlier_order(slot.values, before.values if before else ()):
            given = slot.values[value]
            if (name, value) in listed:
                # An export may also add the value's own words: "sick leave" for `sick_leave`.
                ours = own_keys(value).union(*(known[other, value] for other in sharing))
                ours.update(confirmed[name].intersection(map(phrase_key, given.synonyms)))
                values[value] = _own_part(given, listed[name, value], ours)
                held = set(map(phrase_key, given.synonyms))
                entries = known[name, value].values()
                found = [e for e in entries if e.key in held and not e.reviewed]
                merged.setdefault(name, {})[value] = tuple(
                    e for e in found if USER not in e.sources
                )
            else:
                values[value] = given
        slots[name] = slot.model_copy(update={"values": values})
    return bot.model_copy(update={"slots": slots}), merged


def _entity(ontology: Ontology, slot: str) -> str:
    return ontology.slots[slot].entity or slot


def _exported_entries(
    bot: Ontology, earlier: Iterable[Dictionary]
) -> dict[Place, dict[str, Entry]]:
    """Return the entries that are accepted, or were until a review, by their keys."""
    known: dict[Place, dict[str, Entry]] = defaultdict(dict)
    for dictionary in earlier:
        for slot, value, entry in under_current_names(dictionary.slots, bot):
            if entry.status == "accepted" or entry.reviewed:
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
