"""Marking the phrases that are everyday words, and mostly mean something else: "dear", "checking".

The matcher wants some context before it takes such a word for the value.
"""

from dstdict.building.senses.wordnet_senses import parts_of_speech
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.dictionary import ByValue

_EVERYDAY = 4.3  # Zipf frequency, which is twenty in a million words
_FAR = 0.33  # cosine; an encoder's vector is mostly that of a word's usual sense


def everyday_words(entries: ByValue, context: SlotContext) -> list[str]:
    """List the values' own words and their entries that are such words."""
    found, vectors, language = [], context.vectors, context.resources.language
    for value in context.slot.values if context.slot.kind != "names" else ():
        offered = [e.key for e in entries[value.name] if e.could_be_accepted]
        keys = [k for k in offered if k.isalpha() and zipf(k, language) >= _EVERYDAY]
        if keys and not value.is_code and vectors.has_neighbours(value):
            cosines = vectors.raw(keys) @ vectors.values[vectors.row_of[value]]
            found += [key for key, cosine in zip(keys, cosines, strict=True) if cosine < _FAR]
        if _is_usually_a_verb(value, context):
            found.append(value.words)
    return sorted(set(found))


def _is_usually_a_verb(value: SpokenValue, context: SlotContext) -> bool:
    """True for `checking` among accounts, and false for `cancel` among actions."""
    wordnet, word = context.resources.wordnet, value.words
    if not wordnet or zipf(word, "en") < _EVERYDAY or (word, "v") in lemmas(word):
        return False
    is_only_a_verb = {pos for _, pos in lemmas(word)} == {"v"} and not wordnet.senses(word)
    return is_only_a_verb and parts_of_speech(context.senses.readings(value))["v"] < 0.5
