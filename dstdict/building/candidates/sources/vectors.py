"""The counter-fitted neighbours of a value."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature, by_rank
from dstdict.vectors.neighbours import nearest

_NEAREST = 15  # Every candidate costs time to judge, and further ones are seldom rephrasings.


def offers(request: Request) -> Iterator[Offer]:
    vectors, space = request.vectors, request.vectors.neighbourhood
    values = [value for value in request.values if vectors.has_neighbours(value)]
    near, _ = nearest(vectors.fitted_values[vectors.rows_of(values)], space.matrix, _NEAREST)
    for value, rows in zip(values, near.tolist(), strict=True):
        for rank, row in enumerate(rows):
            yield Offer(value, space.words[row], {Feature.NEIGHBOUR: by_rank(rank)})
