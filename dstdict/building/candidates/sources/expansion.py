"""Outside English, the inflections of a value's sure rephrasings: "preiswertes", "economica".

A German adjective is seldom said without an ending, so its bare form alone would find little.
Entries credit `inflection`, since the phrase itself comes from there.
"""

from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from dstdict.building.candidates.inflecting import inflect
from dstdict.building.candidates.offers import Candidate, Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.languages.negation import negation_in
from dstdict.lexicon.accents import accents_left_off
from dstdict.lexicon.frequency import is_in_use
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.word_forms import Form
from dstdict.model.phrases import phrase_key, spelt_like

_TRUST = (Feature.ROW_SURE, Feature.SAME_LEMMA)
_LEAST_TRUST = 0.3  # Inflecting a wrong candidate multiplies the error.
_SAME_START = 5  # letters; "Preislage" starts as `Preisklasse` does, and may be replaced by it


def offers(request: Request) -> Iterator[Offer]:
    for value in () if request.is_english else request.values:
        for candidate in request.candidates(value):
            trust = max(candidate.features.get(feature, 0) for feature in _TRUST)
            for form in _forms(request, candidate) if trust >= _LEAST_TRUST else ():
                if is_in_use(phrase_key(form.spelling), request.language):
                    features = {Feature.FORM_OF_TRUSTED: trust, Feature.FORM_LISTED: form.is_listed}
                    spelt = spelt_like(form.spelling, candidate.phrase)
                    yield Offer(value, spelt, features, credit="inflection")


def _forms(request: Request, candidate: Candidate) -> Iterator[Form]:
    """Leave off the accents, and inflect what is not already a form of the value."""
    key = candidate.key
    if " " not in key:
        yield from (Form(f, True, True, True) for f in accents_left_off(key, request.language)[-1:])
    if Feature.SAME_STEM not in candidate.features:
        yield from _regular_forms(request, key)


def _regular_forms(request: Request, key: str) -> Iterator[Form]:
    """Inflect a word, or a phrase that says it with the slot: "mittlerer Preisklasse"."""
    head, words = request.slot.head, key.split()
    # "di fascia alta" is also said after other words. A cue such as "senza" must stay.
    is_grammar = [is_function_word(word, request.language) for word in words]
    if is_grammar == [True, False, False] and words[0] in negation_in(request.language).carriers:
        yield Form(" ".join(words[1:]), True, True, True)
    if len(words) > 1:
        said = [head if Prefix.similarity(word, head) >= _SAME_START else word for word in words]
        if len(words) > 2 or head not in said:
            return
        yield Form(key := " ".join(said), True, True, True)
    yield from (form for form in inflect(key, request.language) if form.is_regular)
