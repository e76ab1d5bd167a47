"""The lists that the user gave with `--candidates`. The rules check them like any other phrase."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature


def offers(request: Request) -> Iterator[Offer]:
    for value in request.values:
        for rank, phrase in enumerate(request.lists.get(value.name, ())):
            yield Offer(value, phrase, {Feature.LISTED: 1 / (1 + rank)})
