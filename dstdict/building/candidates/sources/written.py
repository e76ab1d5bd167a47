"""Other ways to write a value: "center" for `centre`, and "three" for `3`."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.lexicon.written_forms import written_forms


def offers(request: Request) -> Iterator[Offer]:
    for value in request.values:
        for form in (value.words, *written_forms(value.words, request.language, request.wordnet)):
            yield Offer(value, form, {Feature.WRITTEN: 1})
