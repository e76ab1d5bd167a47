"""The phrases that a dictionary gives the matcher."""

from collections.abc import Iterator
from typing import NamedTuple

from dstdict.model.dictionary import Dictionary, accepted_phrases
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import own_keys, phrase_key


class Listed(NamedTuple):
    key: str
    slot: str
    value: str
    spelling: str


def listed_phrases(dictionary: Dictionary) -> Iterator[Listed]:
    """Yield each slot's values under their own names, and then their accepted entries."""
    for slot, values in dictionary.slots.items():
        yield from _names_of_values(dictionary, slot)
        no_preference = dictionary.slot_phrases.get(slot, {}).get(DONTCARE, ())
        for value, entries in (*values.items(), (DONTCARE, no_preference)):
            yield from (Listed(phrase_key(p), slot, value, p) for p in accepted_phrases(entries))


def own_names(dictionary: Dictionary, slot: str) -> dict[str, str]:
    """Map the keys that name a slot's values, whatever the entries say, to those values."""
    return {name.key: name.value for name in reversed([*_names_of_values(dictionary, slot)])}


def _names_of_values(dictionary: Dictionary, slot: str) -> Iterator[Listed]:
    described = dictionary.ontology.slots.get(slot)
    names = {value: value for value in dictionary.slots.get(slot, ())}
    for value, given in described.values.items() if described else ():
        if given.is_only_an_id(value):
            names.pop(value, None)
    if described and described.kind == "boolean":
        # The word "true" says nothing about internet access; the slot's name does.
        names = {described.true_value or "": described.say or slot}
    for value, name in names.items():
        yield from (Listed(key, slot, value, name) for key in sorted(own_keys(name)))


def name_phrases(dictionary: Dictionary) -> Iterator[tuple[str, str]]:
    """Yield each key that names a slot, with that slot."""
    for slot in dictionary.slots:
        described = dictionary.ontology.slots.get(slot)
        phrases = accepted_phrases(dictionary.slot_phrases.get(slot, {}).get("name", ()))
        keys = own_keys((described and described.say) or slot) | {*map(phrase_key, phrases)}
        yield from ((key, slot) for key in sorted(keys))
