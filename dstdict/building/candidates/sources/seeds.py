"""Words and phrasebook phrases that lie near a phrase which a reviewer accepted."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.vectors.neighbours import nearest

# A seed is already one step from the value, so only its very nearest phrases keep the meaning.
_NEAREST, _LEAST_COSINE = 6, 0.6


def offers(request: Request) -> Iterator[Offer]:
    seeds = [(v, key) for v in request.values if not v.is_code for key in v.accepted]
    if not seeds:
        return
    queries = request.vectors.raw([key for _, key in seeds])
    for space in (request.vectors.shared.vocabulary, request.phrasebook.space):
        near, cosines = nearest(queries, space.matrix, _NEAREST)
        for (value, seed), rows, alike in zip(seeds, near.tolist(), cosines.tolist(), strict=True):
            for key, cosine in zip((space.words[row] for row in rows), alike, strict=True):
                if cosine >= _LEAST_COSINE and key != seed:
                    yield Offer(value, request.phrasebook.spelling(key))
