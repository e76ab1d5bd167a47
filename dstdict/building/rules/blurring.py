"""Whether matching a phrase could take a mention of a sibling, or of another number.

The ranked method doubts such a phrase. The radius method has no doubts, and so leaves it out.
"""

import re

from dstdict.building.rules.bars import first_bar
from dstdict.building.rules.wording import SlotWording
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.numbers import numbers_in
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.phrases import contains, parts_of
from dstdict.model.reasons import Code, Reason

_SHORTEST_STEM = 4  # letters; a shorter value starts many words by chance, as `car` does "cares"
_ENDING = re.compile(r"(e?s|e?d|ing|ly|e?r|e?st|ish|ern(most|ers?)?|erly|wards?|bound|side|most)?")


def blurs_a_sibling(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Object to a phrase that holds a sibling, is formed from one, or is part of one.

    For `north`, those are "north east" and "northeastern" beside `east`, and "gate" beside
    `south gate`.
    """
    for part in parts_of(key):
        if sibling := wording.sibling_named(part, value):
            is_harmless = contains(value.words, part) or is_function_word(part, wording.language)
            if not is_harmless:
                return Reason(Code.NAMES_SIBLING, sibling.name)
    for word in key.split():
        for owner in [] if contains(value.words, word) else _values_that_form(word, wording):
            if owner is not value and not contains(value.words, owner.words):
                return Reason(Code.FORM_OF_SIBLING, owner.name)
    for holder in wording.holders.get(key, ()):
        if holder is not value:
            return Reason(Code.PART_OF_SIBLING, holder.name)
    return None


def bar_or_blur(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Say why a phrase cannot safely stand for the value, for callers that have no doubts."""
    return first_bar(key, value, wording) or blurs_a_sibling(key, value, wording)


def changes_number(key: str, value: SpokenValue, language: str) -> bool:
    """True if the phrase has a number, and not just the value's: "four" for `3`."""
    numbers = numbers_in(key, language)
    return bool(numbers) and numbers != numbers_in(value.words, language)


def _values_that_form(word: str, wording: SlotWording) -> list[SpokenValue]:
    """List the values that a word is made of, but for its ending: two for "northeastern"."""
    for end in range(len(word), _SHORTEST_STEM - 1, -1):
        if owner := wording.owners.get(word[:end]):
            if end == len(word) or (wording.language == "en" and _ENDING.fullmatch(word, end)):
                return [owner]
            if others := _values_that_form(word[end:], wording):
                return [owner, *others]
    return []
