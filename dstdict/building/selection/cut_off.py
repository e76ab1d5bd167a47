"""From proposals to a dictionary: the user's phrases, earlier decisions, and then the cut-off.

Both methods end here. This runs on every build, while proposals may come from the cache.
"""

from collections.abc import Callable, Iterable
from importlib.metadata import version

from dstdict.building.candidates.table import BROUGHT
from dstdict.building.selection.carrying import carried_in, with_entries
from dstdict.building.settings import BuildSettings
from dstdict.model.acceptance import needed_probability
from dstdict.model.dictionary import (
    ByValue,
    Dictionary,
    Entries,
    Entry,
    Provenance,
    bare_dictionary,
    each_spelling_once,
)
from dstdict.model.history import decisions_in, slot_phrase_decisions_in
from dstdict.model.ontology import Ontology

Passes = Callable[[Entry], bool]


def select(
    proposals: Dictionary, settings: BuildSettings, earlier: Iterable[Dictionary] = ()
) -> Dictionary:
    """Accept what passes the cut-off. Reviewed and carried entries of `earlier` ones are kept."""
    earlier = list(earlier)
    decided = decisions_in(earlier, proposals.ontology)
    decided_names = slot_phrase_decisions_in(earlier, proposals.ontology)
    bare, passes = bare_dictionary(proposals.ontology), _cut_off(settings, proposals.language)
    slots = {
        slot: _merge(own, decided.get(slot, {}), proposals.slots[slot], passes, settings.entries)
        for slot, own in bare.slots.items()
    }
    slot_phrases = decided_names | {
        slot: _merge(
            own, decided_names.get(slot, {}), proposals.slot_phrases[slot], passes, settings.entries
        )
        for slot, own in bare.slot_phrases.items()
    }
    retired = {
        slot: vanished
        for slot, values in decided.items()
        if (vanished := {v: e for v, e in values.items() if v not in slots.get(slot, ())})
    }
    built_with = proposals.built_with.model_copy(update={"settings": settings.recorded()})
    parts = {
        "built_with": built_with,
        "slots": slots,
        "slot_phrases": slot_phrases,
        "retired": retired,
    }
    return with_entries(proposals.model_copy(update=parts), carried_in(earlier, proposals.ontology))


def with_merged(proposals: Dictionary, merged: Entries) -> Dictionary:
    """Keep the entries that a bot already holds as they were, even if they now score otherwise."""
    slots = dict(proposals.slots)
    for slot, held in merged.items():
        owners = {entry.key: value for value, entries in held.items() for entry in entries}
        slots[slot] = {}
        for value, proposed in proposals.slots[slot].items():
            kept = {entry.key: entry for entry in held.get(value, ())}
            # A phrase stays with the value that has it in the bot.
            free = [
                e for e in proposed if e.status == "rejected" or owners.get(e.key, value) == value
            ]
            slots[slot][value] = (*(kept.pop(entry.key, entry) for entry in free), *kept.values())
    return proposals.model_copy(update={"slots": slots})


def own_lists(ontology: Ontology, earlier: Iterable[Dictionary], merged: Entries) -> Dictionary:
    """Make what `import` writes: the ontology's phrases and earlier decisions, and nothing new."""
    bare = bare_dictionary(ontology)
    if earlier := list(earlier):
        bare = select(with_merged(bare, merged), BuildSettings(), earlier)
    return bare.model_copy(update={"built_with": Provenance(dstdict=version("dstdict"))})


def _merge(own: ByValue, decided: ByValue, proposed: ByValue, passes: Passes, room: int) -> ByValue:
    """Put one slot's lists together. A proposal gives way to what a person listed or decided."""
    fixed = {value: each_spelling_once((*own[value], *decided.get(value, ()))) for value in own}
    taken = {e.key for entries in fixed.values() for e in entries if e.status != "rejected"}
    merged = {}
    for value in fixed:
        entries, kept = list(fixed[value]), {entry.key for entry in fixed[value]}
        offered = 0
        for entry in proposed.get(value, ()):
            if entry.key in kept:
                continue
            if entry.status == "rejected":
                entries.append(entry)
                continue
            if entry.key in taken:
                continue
            if passes(entry):
                entry = entry.model_copy(update={"status": "accepted"})
            is_brought = not BROUGHT.isdisjoint(entry.sources)
            if entry.status == "accepted" or is_brought or offered < room:
                entries.append(entry)
                taken.add(entry.key)
                offered += 1
        merged[value] = tuple(sorted(entries, key=lambda entry: entry.status == "rejected"))
    return merged


def _cut_off(settings: BuildSettings, language: str) -> Passes:
    if settings.method == "radius":
        radius = settings.radius or 0
        return lambda entry: entry.distance is not None and entry.distance <= radius
    needed = needed_probability(settings.threshold or 0, language)
    return lambda entry: not entry.reason and (entry.probability or 0) >= needed
