"""Phrases near those that a reviewer accepted: in the vocabulary, and in the phrasebook."""

from collections.abc import Iterator, Sequence

from dstdict.building import phrasebook
from dstdict.building.offers import Offer
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.vectors.neighbours import nearest

_NEAREST = 6
_LEAST_COSINE = 0.6


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    seeds = [(target, key) for target in targets if not target.is_code for key in target.accepted]
    if not seeds:
        return
    places = phrasebook.load().places if slot.is_english else {}
    queries = slot.vectors([key for _, key in seeds])
    for space in (slot.meanings.vocabulary, *([slot.meanings.book] if places else [])):
        near, cosines = nearest(queries, space.matrix, _NEAREST)
        for (target, seed), rows, alike in zip(seeds, near.tolist(), cosines.tolist(), strict=True):
            for key, cosine in zip((space.words[row] for row in rows), alike, strict=True):
                if cosine >= _LEAST_COSINE and key != seed:
                    spelling = places[key][0][0].phrases[key] if key in places else key
                    yield target, Offer(spelling, {})
