"""The rules that bar a phrase from a value. A barred phrase is rejected, under either method.

A new bar is a function here, a line in `BARS`, and a `Code` in `model/reasons.py`. It sees only
wording: the phrase's key, the value, and the index of the slot's values.
"""

from collections.abc import Callable
from itertools import product

from dstdict.building.rules.wording import SlotWording
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.offensive import is_offensive
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.phrases import contains
from dstdict.model.reasons import Code, Reason

Bar = Callable[[str, SpokenValue, SlotWording], Reason | None]


def listed_under_never(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Bar a phrase that holds one of the value's `never`, unless the value holds that too."""
    if any(contains(key, never) and not contains(value.words, never) for never in value.never):
        return Reason(Code.NEVER)
    return None


def is_a_value(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    return Reason(Code.IS_A_VALUE) if key in wording.slot.value_keys else None


def names_a_sibling(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Bar what the ontology gives as a sibling's `say` or synonym."""
    sibling = wording.sibling_named(key, value)
    return Reason(Code.NAMES_SIBLING, sibling.name) if sibling else None


def negates_a_sibling(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Bar "not expensive" for `cheap`, because it may just as well mean `moderate`."""
    for part in wording.negated_parts(key):
        if sibling := wording.sibling_named(part, value):
            return Reason(Code.NEGATES_SIBLING, sibling.name)
    return None


def is_an_opposite(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Bar the value's opposite, even one that the ontology lacks: "offline" for `online`."""
    own, words = value.words.split(), key.split()
    added, lost = [w for w in words if w not in own], [w for w in own if w not in words]
    # "not working" is no opposite of `broken`, though "working" would be.
    has_antonym = wording.negation.triggers.isdisjoint(words) and any(
        wording.are_opposites(*pair) for pair in [(key, value.words), *product(added, lost)]
    )
    value_negates = list(wording.negated_parts(value.words))
    negates_value = not value_negates and value.words in wording.negated_parts(key)
    return Reason(Code.OPPOSITE) if has_antonym or negates_value or key in value_negates else None


def is_a_function_word(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Bar what would match almost any sentence: "in" for `in person`, or a lone symbol."""
    if not any(map(str.isalnum, key)) or is_function_word(key, wording.language):
        return Reason(Code.FUNCTION_WORD)
    return None


def offends(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    language, wordnet = wording.language, wording.wordnet
    if is_offensive(key, language, wordnet) and not is_offensive(value.words, language, wordnet):
        return Reason(Code.OFFENSIVE)
    return None


# The first rule that objects gives the entry its reason.
BARS: tuple[Bar, ...] = (
    listed_under_never,
    is_a_value,
    names_a_sibling,
    negates_a_sibling,
    is_an_opposite,
    is_a_function_word,
    offends,
)


def first_bar(key: str, value: SpokenValue, wording: SlotWording) -> Reason | None:
    return next(filter(None, (bar(key, value, wording) for bar in BARS)), None)
