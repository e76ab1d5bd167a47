"""The inflections and rephrasings of a value's most trusted candidates.

Once the phrasebook has offered "refund" for `money back`, this offers "refunds" and "refunded".
Entries credit `inflection` or `phrasebook`, since the phrase itself comes from there.
"""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Candidate, Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers

# Expanding a wrong candidate multiplies the error, so only a few trusted ones are expanded.
_MOST_EXPANDED, _LEAST_TRUST = 6, 0.15
_ROW_SCALE = 1.4  # It makes up for `early_in_row`, which gives a row's first rephrasing only 0.7.
_MOST_ROWS, _MOST_OF_A_ROW = 3, 6  # A vague candidate stands in many rows, of other senses too.
_COMMON = 3.0  # Zipf frequency; a rarer form of a mere candidate is one that nobody says


def offers(request: Request) -> Iterator[Offer]:
    for value in request.values if request.is_english else ():
        for candidate in sorted(request.candidates(value), key=_trust, reverse=True)[
            :_MOST_EXPANDED
        ]:
            if (trust := _trust(candidate)) < _LEAST_TRUST:
                break
            for form in _forms(candidate.key):
                yield Offer(value, form, {Feature.FORM_OF_TRUSTED: trust}, credit="inflection")
            for phrase in _rephrasings(candidate.key, request.phrasebook):
                yield Offer(value, phrase, {Feature.ROW_OF_TRUSTED: trust}, credit="phrasebook")


def _trust(candidate: Candidate) -> float:
    return max(_ROW_SCALE * candidate.evidence.early_in_row, candidate.evidence.wordnet_synonym)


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
