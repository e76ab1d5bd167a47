"""Candidates at one remove: the forms and rephrasings of a value's most trusted candidates."""

from collections.abc import Iterator, Sequence

from dstdict.building import phrasebook
from dstdict.building.offers import Candidate, Offer
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers

_SEEDS = 6
_LEAST_TRUST = 0.15
_COMMON = 3.0  # Zipf frequency


def offers(candidates: Sequence[Candidate]) -> Iterator[tuple[str, Offer]]:
    """Each with the name of its source."""
    trusted = sorted(candidates, key=_trust, reverse=True)[:_SEEDS]
    for seed in (candidate for candidate in trusted if _trust(candidate) >= _LEAST_TRUST):
        for form in _forms(seed.key):
            yield "inflection", Offer(form, {"form of trusted": _trust(seed)})
        for row, position in phrasebook.load().places.get(seed.key, ())[:3]:
            for key in row.sure_keys[:6] if position == 0 else row.sure_keys[:1]:
                if key != seed.key:
                    yield "phrasebook", Offer(row.phrases[key], {"row of trusted": _trust(seed)})


def _trust(candidate: Candidate) -> float:
    return max(1.4 * candidate.clue("book early"), candidate.clue("synonym both ways"))


def _forms(key: str) -> Iterator[str]:
    first, *rest = words = key.split()
    for form in other_numbers(words[-1])[:1]:
        if zipf(form, "en") >= _COMMON:
            yield " ".join([*words[:-1], form])
    if (first, "v") in lemmas(first):
        for form in inflected_forms(first, "v"):
            if form.endswith("ed") and zipf(form, "en") >= _COMMON:
                yield " ".join([form, *rest])
