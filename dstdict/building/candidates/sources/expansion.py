"""The inflections and rephrasings of a value's most trusted candidates.

Once the phrasebook has offered "refund" for `money back`, this offers "refunds" and "refunded".
Entries credit `inflection` or `phrasebook`, since the phrase itself comes from there.
"""

from collections.abc import Iterator

from rapidfuzz.distance import Prefix

from dstdict.building.candidates.inflecting import inflect
from dstdict.building.candidates.offers import NO_EVIDENCE, SURE_REPHRASING, Candidate, Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.lexicon.accents import accents_left_off
from dstdict.lexicon.frequency import rarest_zipf, zipf
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.phrases import phrase_key

# Expanding a wrong candidate multiplies the error, so only a few trusted ones are expanded.
_MOST_EXPANDED, _LEAST_TRUST = 6, 0.15
_ROW_SCALE = 1.4  # It makes up for `early_in_row`, which gives a row's first rephrasing only 0.7.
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
        candidates = sorted(request.candidates(value), key=_trust, reverse=True)
        for rank, candidate in enumerate(candidates):
            is_sure, trust = candidate.evidence.is_sure, _trust(candidate)
            if not (is_sure or (rank < _MOST_EXPANDED and trust >= _LEAST_TRUST)):
                continue
            forms = [] if " " in candidate.key else accents_left_off(candidate.key, language)[-1:]
            if "inflection" not in candidate.sources:
                forms += _regular_forms(request, value, candidate.key)
            evidence = SURE_REPHRASING if is_sure else NO_EVIDENCE
            for form in forms:
                if rarest_zipf(phrase_key(form), language) >= _COMMON_ELSEWHERE:
                    features = {Feature.FORM_OF_TRUSTED: trust}
                    yield Offer(value, form, features, evidence, credit="inflection")


def _regular_forms(request: Request, value: SpokenValue, key: str) -> Iterator[str]:
    """Inflect a word, or a phrase that says it with the slot: "mittlerer Preisklasse"."""
    head, words = request.slot.head, key.split()
    if len(words) > 1:
        said = [head if Prefix.similarity(word, head) >= _SAME_START else word for word in words]
        if len(words) > 2 or head not in said:
            return
        yield (key := " ".join(said))
    # A form that the value's own row uses, as in "nella media", is no other word.
    in_rows = {w for m in request.trusted_rows(value) for p in m.row.sure_keys for w in p.split()}
    for form in inflect(key, request.language, request.vectors):
        if form.is_regular and (form.is_sure or form.phrase in in_rows):
            yield form.phrase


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
