"""Phrases from the user's logs: those that mean much the same as a value, and its typing errors."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature, by_rank
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.matching.typos import allowed_errors
from dstdict.model.phrases import contains
from dstdict.vectors.neighbours import nearest

_SEARCHED = 400  # Most of the nearest phrases only hold the value, and are passed over.
_OFFERED = 12  # Every phrase from the logs stays in the dictionary, so a reviewer must read it.
_LEAST_COSINE = 0.35  # A small log may have nothing on the value, and its nearest are then noise.
_AS_A_LATE_PHRASE = 0.01  # The networks know no typing errors, so one counts as if it were listed.
_REAL_WORD = 2.5  # Zipf frequency; a commoner word is no typing error: "worth" for `north`


def offers(request: Request) -> Iterator[Offer]:
    if request.logs is None:
        return
    space, vectors = request.logs.phrases, request.vectors
    queries = vectors.values[vectors.rows_of(request.values)]
    near, cosines = nearest(queries, space.matrix, _SEARCHED)
    for value, rows, alike in zip(request.values, near.tolist(), cosines.tolist(), strict=True):
        if value.is_code:
            continue
        for typo in _typos(value, space.words, request.language):
            yield Offer(value, typo, {Feature.LISTED: _AS_A_LATE_PHRASE})
        kept: list[str] = []
        for key, cosine in zip((space.words[row] for row in rows), alike, strict=True):
            if request.slot.kind == "names" or cosine < _LEAST_COSINE or len(kept) == _OFFERED:
                break
            # "want cheap" adds nothing to `cheap`, nor "inexpensive restaurant" to "inexpensive".
            if not any(contains(key, shorter) for shorter in (value.words, *kept)):
                kept.append(key)
                yield Offer(value, key, {Feature.NEIGHBOUR: by_rank(len(kept))})


def _typos(value: SpokenValue, logged: list[str], language: str) -> Iterator[str]:
    allowed = allowed_errors(value.words)
    found = process.extract(
        value.words, logged, scorer=OSA.distance, score_cutoff=allowed, limit=None
    )
    for key, _, _ in found:
        new_words = set(key.split()) - set(value.words.split())
        if key[0] == value.words[0] and all(zipf(w, language) < _REAL_WORD for w in new_words):
            yield key
