"""From proposals to a dictionary: the user's phrases, earlier decisions, then the cut-off."""

from collections.abc import Iterable, Mapping
from importlib.metadata import version

from dstdict.building.offers import BROUGHT
from dstdict.building.settings import BuildSettings
from dstdict.model.dictionary import USER, Dictionary, Entries, Entry, Provenance
from dstdict.model.ontology import Ontology, Value
from dstdict.model.phrases import spelling_key

ByValue = Mapping[str, tuple[Entry, ...]]


def own_entries(name: str, given: Value) -> tuple[Entry, ...]:
    """What the ontology itself lists for a value, each phrase once."""
    entries: dict[str, Entry] = {}
    for phrase in filter(None, [given.say, *given.synonyms]):
        if phrase != name and (key := spelling_key(phrase)) not in entries:
            entries[key] = Entry.model_construct(phrase=phrase, sources=(USER,), reviewed=False)
    return tuple(entries.values())


def bare_dictionary(ontology: Ontology) -> Dictionary:
    """The ontology's own phrases, and nothing else."""
    slots = ontology.filled_slots
    return Dictionary(
        language=ontology.language,
        ontology=ontology,
        slot_phrases={name: {"name": (), "dontcare": ()} for name in slots},
        slots={
            name: {value: own_entries(value, given) for value, given in slot.values.items()}
            for name, slot in slots.items()
        },
    )


def own_lists(ontology: Ontology, earlier: Iterable[Dictionary]) -> Dictionary:
    """The ontology's own phrases, and the reviewed entries of `earlier` dictionaries."""
    bare = bare_dictionary(ontology)
    if earlier := list(earlier):
        bare = select(bare, BuildSettings(), earlier)
    return bare.model_copy(update={"built_with": Provenance(dstdict=version("dstdict"))})


def select(
    proposals: Dictionary, settings: BuildSettings, earlier: Iterable[Dictionary] = ()
) -> Dictionary:
    """Accept by `settings`. Reviewed entries of `earlier` dictionaries stay as they are."""
    earlier = list(earlier)
    decided = decisions_in(earlier)
    decided_names = _decisions(d.slot_phrases for d in earlier)
    bare = bare_dictionary(proposals.ontology)
    slots = {
        slot: _merge(own, decided.get(slot, {}), proposals.slots[slot], settings)
        for slot, own in bare.slots.items()
    }
    slot_phrases = decided_names | {
        slot: _merge(own, decided_names.get(slot, {}), proposals.slot_phrases[slot], settings)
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
    return proposals.model_copy(update=parts)


def decisions_in(earlier: Iterable[Dictionary]) -> Entries:
    return _decisions(part for d in earlier for part in (d.retired, d.slots))


def _decisions(parts: Iterable[Entries]) -> Entries:
    """Reviewed entries. Where two parts decide the same phrase, the later one holds."""
    decided: Entries = {}
    for part in parts:
        for slot, values in part.items():
            for value, entries in values.items():
                if reviewed := [entry for entry in entries if entry.reviewed]:
                    known = decided.setdefault(slot, {}).get(value, ())
                    decided[slot][value] = _each_once((*known, *reviewed))
    return decided


def _each_once(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """`low-cost` and `low cost` both stay, since most platforms tell them apart."""
    return (*{spelling_key(entry.phrase): entry for entry in entries}.values(),)


def _merge(
    own: ByValue, decided: ByValue, proposed: ByValue, settings: BuildSettings
) -> dict[str, tuple[Entry, ...]]:
    fixed = {value: _each_once((*own[value], *decided.get(value, ()))) for value in own}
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
            if _passes(entry, settings):
                entry = entry.model_copy(update={"status": "accepted"})
            is_asked_for = not BROUGHT.isdisjoint(entry.sources)
            if entry.status == "accepted" or is_asked_for or offered < settings.entries:
                entries.append(entry)
                taken.add(entry.key)
                offered += 1
        merged[value] = tuple(sorted(entries, key=lambda entry: entry.status == "rejected"))
    return merged


def _passes(entry: Entry, settings: BuildSettings) -> bool:
    if settings.method == "radius":
        return entry.distance is not None and entry.distance <= (settings.radius or 0)
    return not entry.reason and entry.score is not None and entry.score > (settings.threshold or 0)
