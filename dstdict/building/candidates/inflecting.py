"""Inflecting a phrase in a language other than English: "günstiges", "cartes bleues".

No evidence is enough alone. simplemma joins the noun "cuenta" to the verb "contar", and an ending
joins "puerto" to "puerta". So each kind is a feature, and the judge weighs them with the vectors.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from rapidfuzz.distance import OSA

from dstdict.building.candidates.offers import Offer
from dstdict.building.features import Feature, by_rank
from dstdict.languages.forms import forms_in
from dstdict.lexicon.accents import accents_put_back
from dstdict.lexicon.frequency import rarest_zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.misspellings import as_meant
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.lexicon.word_forms import Form, word_forms
from dstdict.model.phrases import phrase_key

_MOST_FORMS = 8  # A verb has dozens, and the rare ones would fill the list.


def forms_of(value: SpokenValue, slot: SpokenSlot, language: str) -> Iterator[Offer]:
    key = as_meant(accents_put_back(value.words, language), language)
    if key != value.words:
        yield Offer(value, key, {Feature.WRITTEN: 1})
    forms = inflect(key, language)
    siblings = slot.value_keys.intersection(form.spelling for form in forms) - {value.words}
    for rank, (phrase, is_listed, is_regular, is_own) in enumerate(forms):
        # Beside the sibling `hija`, "hijas" is no form of `hijo`.
        if all(OSA.distance(phrase, key) <= OSA.distance(phrase, s) for s in siblings):
            rarer = rarest_zipf(key, language) - rarest_zipf(phrase_key(phrase), language)
            features = {
                Feature.SAME_STEM: by_rank(rank),
                Feature.SAME_LEMMA: is_listed,
                Feature.REGULAR_ENDING: is_regular,
                Feature.FORM_OF_THE_LEMMA: is_own,
                Feature.INFLECTION_RARER: rarer,
            }
            yield Offer(value, phrase, features)


def inflect(key: str, language: str) -> list[Form]:
    """List a phrase's forms, commonest first."""
    found = _of_several_words(key.split(), language) if " " in key else word_forms(key, language)
    return [form for rank, form in enumerate(found) if rank < _MOST_FORMS or form.is_regular]


def _of_several_words(words: Sequence[str], language: str) -> Iterator[Form]:
    """Only the words before the first function word change: "tarjetas de crédito"."""
    end = next((i for i, word in enumerate(words) if is_function_word(word, language)), len(words))
    if not 0 < end <= 2:
        return
    forms = [
        [form.spelling for form in word_forms(word, language) if form.is_listed and form.is_regular]
        for word in words[:end]
    ]
    if end == 2 and forms_in(language).noun_comes_first:
        starts = [[*pair] for pair in product(*forms) if pair[0][-1] == pair[1][-1]]
    else:  # Before a noun this is an adjective, which takes any ending: "kleinen Zimmer".
        starts = [[form] for form in forms[0] if end == 1 or form not in words[0]]
    for start in starts:
        yield Form(" ".join([*start, *words[len(start) :]]), True, True, False)
