"""Inflecting a phrase in a language other than English, and judging how sure each form is.

No evidence is enough alone. simplemma joins the noun "cuenta" to the verb "contar", an ending joins
"puerto" to "puerta", and the encoder takes German "große" for English "gross". A form is sure if
two of the three agree on it, or if the word is its lemma.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.languages.forms import forms_in
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.word_forms import Form, word_forms
from dstdict.model.phrases import phrase_key

_MOST_FORMS = 8  # A verb has dozens, and the rare ones would fill the list.
_LONGEST_PHRASE = 5  # words
_RARER_BY = 2.0  # Zipf frequency; a far rarer form is a mass noun's plural, or a slip
_IRREGULAR_IN_USE = 2.5  # A verb's rarer forms are literary: "éteignit".
_NEAR = 0.8  # cosine


class Inflected(NamedTuple):
    phrase: str
    is_sure: bool
    is_regular: bool = True


def inflect(key: str, language: str, vectors: SlotVectors) -> list[Inflected]:
    """List a phrase's forms, commonest first."""
    if " " in key:
        return list(_of_several_words(key.split(), language))[:_MOST_FORMS]
    return [
        Inflected(form.spelling, _is_sure(key, form, language, vectors), form.is_regular)
        for rank, form in enumerate(word_forms(key, language))
        if rank < _MOST_FORMS or form.is_regular
    ]


def _is_sure(word: str, form: Form, language: str, vectors: SlotVectors) -> bool:
    key = phrase_key(form.spelling)
    if zipf(word, language) - zipf(key, language) > _RARER_BY:
        return False
    if form.is_listed and form.is_regular:
        return True
    if form.is_own:
        return zipf(key, language) >= _IRREGULAR_IN_USE or not forms_in(language).endings
    # simplemma lists a feminine such as "chère" apart. Elsewhere an ending alone derives a word.
    if not (form.is_listed or forms_in(language).noun_comes_first):
        return False
    first, second = vectors.raw([word, key])
    return float(first @ second) >= _NEAR


def _of_several_words(words: Sequence[str], language: str) -> Iterator[Inflected]:
    """Only the words before the first function word change: "tarjetas de crédito"."""
    end = next((i for i, word in enumerate(words) if is_function_word(word, language)), len(words))
    if len(words) > _LONGEST_PHRASE or not 0 < end <= 2:
        return
    forms = [
        [form.spelling for form in word_forms(word, language) if form.is_listed and form.is_regular]
        for word in words[:end]
    ]
    if end == 2 and forms_in(language).noun_comes_first:
        agreeing = (pair for pair in product(*forms) if pair[0][-1] == pair[1][-1])
        agrees = words[0][-1] == words[1][-1] and len(forms[0]) == len(forms[1]) > 1  # adjectives
        for rank, pair in enumerate(agreeing):  # "cartes bleues"
            yield Inflected(" ".join([*pair, *words[end:]]), rank == 0 or agrees)
    else:
        # Before a noun this is an adjective, which takes any ending: "kleinen Zimmer".
        for rank, form in enumerate(f for f in forms[0] if end == 1 or f not in words[0]):
            yield Inflected(" ".join([form, *words[1:]]), rank == 0 or end == 2)
