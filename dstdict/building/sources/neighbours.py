"""Neighbours in the counter-fitted space: of the value, and of the value in its slot's context."""

from collections.abc import Iterator, Sequence

from dstdict.building.offers import Offer
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.vectors.neighbours import nearest

_OF_THE_VALUE = 30
_IN_CONTEXT = 15


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    targets = [t for t in targets if slot.has_neighbours(t)]
    numbers = [slot.numbers[target] for target in targets]
    searches = [
        ("neighbour", slot.fitted_values, slot.fitted.words, slot.fitted.matrix, _OF_THE_VALUE),
        (
            "neighbour in context",
            slot.values_in_context,
            slot.meanings.vocabulary.words,
            slot.meanings.general,
            _IN_CONTEXT,
        ),
    ]
    for clue, queries, words, matrix, count in searches:
        near, _ = nearest(queries[numbers], matrix, count)
        for target, rows in zip(targets, near.tolist(), strict=True):
            for rank, row in enumerate(rows):
                yield target, Offer(words[row], {clue: (rank + 1) ** -0.5})
