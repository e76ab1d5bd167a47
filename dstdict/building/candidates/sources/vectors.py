"""The counter-fitted neighbours of a value, and of the value said with its slot."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature, by_rank
from dstdict.vectors.neighbours import nearest

# Every candidate costs time to judge, and neighbours further off are seldom rephrasings.
_OF_THE_VALUE, _IN_CONTEXT = 18, 8


def offers(request: Request) -> Iterator[Offer]:
    vectors = request.vectors
    values = [value for value in request.values if vectors.has_neighbours(value)]
    vocabulary = vectors.shared.fit_general()
    for feature, queries, space, count in (
        (Feature.NEIGHBOUR, vectors.fitted_values, vectors.neighbourhood, _OF_THE_VALUE),
        (Feature.NEIGHBOUR_IN_CONTEXT, vectors.values_in_context, vocabulary, _IN_CONTEXT),
    ):
        near, _ = nearest(queries[vectors.rows_of(values)], space.matrix, count)
        for value, rows in zip(values, near.tolist(), strict=True):
            for rank, row in enumerate(rows):
                yield Offer(value, space.words[row], {feature: by_rank(rank)})
