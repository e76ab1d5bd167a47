"""The inflections and rephrasings of a value's most trusted candidates.

Once the phrasebook has offered "refund" for `money back`, this offers "refunds" and "refunded".
Entries credit `inflection` or `phrasebook`, since the phrase itself comes from there.
"""

from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from dstdict.building.candidates.inflecting import inflect
from dstdict.building.candidates.offers import Candidate, Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.languages.negation import negation_in
from dstdict.lexicon.accents import accents_left_off
from dstdict.lexicon.frequency import rarest_zipf, zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers
from dstdict.lexicon.word_forms import Form
from dstdict.model.phrases import phrase_key, spelt_like

# Expanding a wrong candidate multiplies the error, so only a few trusted ones are expanded.
_MOST_EXPANDED, _LEAST_TRUST = 6, 0.1
_MOST_ROWS, _MOST_OF_A_ROW = 3, 6  # A vague candidate stands in many rows, of other senses too.
_COMMON = 3.0  # Zipf frequency; a rarer form of a mere candidate is one that nobody says
_COMMON_ELSEWHERE = 2.0  # Where a word has many forms, each of them is rarer.
_SAME_START = 5  # letters; "Preislage" starts as `Preisklasse` does, and may be replaced by it


def offers(request: Request) -> Iterator[Offer]:
    if not request.is_english:
        yield from _in_other_languages(request)
        return
    for value in request.values:
        for candidate in sorted(request.candidates(value), key=_trust, reverse=True)[
            :_MOST_EXPANDED
        ]:
            if (trust := _trust(candidate)) < _LEAST_TRUST:
                break
            for form in _forms(candidate.key):
                yield Offer(value, form, {Feature.FORM_OF_TRUSTED: trust}, credit="inflection")
            for phrase in _rephrasings(candidate.key, request.phrasebook):
                yield Offer(value, phrase, {Feature.ROW_OF_TRUSTED: trust}, credit="phrasebook")


def _in_other_languages(request: Request) -> Iterator[Offer]:
    """Inflect the sure rephrasings, and leave off their accents: "preiswertes", "economica".

    A German adjective is seldom said without an ending, so its bare form alone would find little.
    """
    language = request.language
    for value in request.values:
        for candidate in request.candidates(value):
            key, is_form = candidate.key, Feature.SAME_STEM in candidate.features
            trust = candidate.features.get(Feature.SAME_LEMMA if is_form else Feature.ROW_SURE, 0)
            if trust < _LEAST_TRUST:
                continue
            forms = [] if " " in key else accents_left_off(key, language)[-1:]
            offered = [Form(form, True, True, True) for form in forms]
            for form in offered + ([] if is_form else [*_regular_forms(request, key)]):
                if rarest_zipf(phrase_key(form.spelling), language) >= _COMMON_ELSEWHERE:
                    features = {Feature.FORM_OF_TRUSTED: trust, Feature.FORM_LISTED: form.is_listed}
                    spelt = spelt_like(form.spelling, candidate.phrase)
                    yield Offer(value, spelt, features, credit="inflection")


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


def _trust(candidate: Candidate) -> float:
    return max(candidate.features.get(f, 0) for f in (Feature.ROW_EARLY, Feature.SYNONYM_BOTH_WAYS))


def _forms(key: str) -> Iterator[str]:
    """Yield the phrase with its last word in the other number, and with its verb in the past."""
    first, *rest = words = key.split()
    for form in other_numbers(words[-1])[:1]:
        if zipf(form, "en") >= _COMMON:
            yield " ".join([*words[:-1], form])
    if (first, "v") in lemmas(first):
        for form in inflected_forms(first, "v"):
            if form.endswith("ed") and zipf(form, "en") >= _COMMON:
                yield " ".join([form, *rest])


def _rephrasings(key: str, phrasebook: Phrasebook) -> Iterator[str]:
    """Yield the sure phrases of the rows that `key` heads, and the heads of its other rows."""
    for row, position in phrasebook.places(key)[:_MOST_ROWS]:
        for other in row.sure_keys[: _MOST_OF_A_ROW if position == 0 else 1]:
            if other != key:
                yield row.phrases[other]
