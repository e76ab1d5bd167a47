"""Inflecting a phrase in a language other than English, and judging how sure each form is.

No table is enough alone. simplemma joins the noun "cuenta" to the verb "contar", and an ending
joins "puerto" to "puerta". So a form must also lie near the phrase, the nearer the less regular.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.languages.forms import forms_in
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.word_forms import Form, word_forms
from dstdict.model.phrases import phrase_key

_MOST_FORMS = 8  # A verb has dozens, and the rare ones would fill the list.
_SMALL_CHANGE = 2  # letters; "teure" is that near to `teuer`, and "häuser" is not to `haus`
_LONGEST_PHRASE = 5  # words
_RARER_BY = 2.0  # Zipf frequency; a far rarer form is a mass noun's plural, or a slip
# A form is sure from these cosines: if it is listed and regular, if it is listed and near in
# spelling, and if it is only regular.
_SURE_BOTH, _SURE_LISTED, _SURE_REGULAR = 0.45, 0.7, 0.8


class Inflected(NamedTuple):
    phrase: str
    is_sure: bool


def inflect(keys: Sequence[str], language: str, vectors: SlotVectors) -> dict[str, list[Inflected]]:
    """List each key's forms, commonest first."""
    found = {key: list(_forms(key.split(), language))[:_MOST_FORMS] for key in keys}
    vectors.raw([phrase_key(phrase) for forms in found.values() for phrase, _ in forms])  # at once
    inflected = {}
    for key, forms in found.items():
        own, *others = vectors.raw([key, *(phrase_key(phrase) for phrase, _ in forms)])
        inflected[key] = [
            # A vector file lacks most forms, and then the two tables must agree.
            Inflected(phrase, float(own @ other) >= least if other.any() else least == _SURE_BOTH)
            for (phrase, least), other in zip(forms, others, strict=True)
        ]
    return inflected


def _forms(words: list[str], language: str) -> Iterator[tuple[str, float]]:
    """Yield each form, with the cosine from which it is sure.

    Only the words before the first function word change: "tarjetas de crédito".
    """
    if len(words) == 1:
        for form in word_forms(words[0], language):
            yield form.spelling, _least_cosine(words[0], form, language)
        return
    end = next((i for i, word in enumerate(words) if is_function_word(word, language)), len(words))
    if len(words) > _LONGEST_PHRASE or end > 2:
        return
    head, rest = words[:end], words[end:]
    forms = [[f for f in word_forms(w, language) if f.is_listed and f.is_regular] for w in head]
    if end == 2 and forms_in(language).noun_comes_first:
        for pair in product(*forms):
            if pair[0].spelling[-1] == pair[1].spelling[-1]:  # They agree: "cartes bleues".
                yield " ".join([*(form.spelling for form in pair), *rest]), _SURE_LISTED
    elif head:
        for form in forms[0][:2]:
            yield " ".join([form.spelling, *words[1:]]), _SURE_LISTED if end == 1 else 1.0


def _least_cosine(word: str, form: Form, language: str) -> float:
    key = phrase_key(form.spelling)
    if zipf(word, language) - zipf(key, language) > _RARER_BY:
        return 1.0
    if form.is_regular:
        return _SURE_BOTH if form.is_listed else _SURE_REGULAR
    has_no_endings = not forms_in(language).endings
    return _SURE_LISTED if has_no_endings or OSA.distance(word, key) <= _SMALL_CHANGE else 1.0
