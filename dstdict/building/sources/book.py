"""The phrasebook's rows for a value, and its phrases that lie near the value in any row."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dstdict.building import phrasebook
from dstdict.building.offers import Offer
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.vectors.neighbours import nearest

_LEAST_WEIGHT = 0.01
_NEAREST = 20
_MOST_MEMBERS = 12


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    if slot.is_english:
        for target in targets:
            yield from ((target, offer) for offer in _from_rows(slot, target))
            yield from ((target, offer) for offer in _members(slot, target))
        yield from _nearby(slot, [target for target in targets if slot.has_neighbours(target)])


def _from_rows(slot: SlotContext, target: Target) -> Iterator[Offer]:
    matches = [match for match in slot.rows(target) if match.weight >= _LEAST_WEIGHT]
    votes = Counter[str]()
    for match in matches:
        votes.update(dict.fromkeys(match.row.phrases, match.weight))
    for match in matches:
        row, trust = match.row, match.weight * match.likeness
        for position, (key, phrase) in enumerate(row.phrases.items()):
            yield Offer(
                phrase,
                {
                    "book": 1,
                    "book sure" if position < row.sure else "book loose": trust,
                    "book head": trust * (position == 0),
                    "book early": trust / (1 + position) ** 0.5,
                    "book weight": match.weight,
                    "book likeness": match.likeness,
                    "book fit": match.fit * match.weight,
                    "book votes": min(3, votes[key]),
                    "book agreement": votes[key] / sum(m.weight for m in matches),
                },
            )


def _members(slot: SlotContext, target: Target) -> Iterator[Offer]:
    """A value may name a section, whose rows are then kinds of it."""
    if slot.book and not target.is_code:
        for section in slot.book.sections_named(slot.values[[slot.numbers[target]]])[:1]:
            for rank, row in enumerate(section.rows[:_MOST_MEMBERS]):
                yield Offer(row.phrases[row.head], {"book member": (rank + 1) ** -0.25})


def _nearby(slot: SlotContext, targets: list[Target]) -> Iterator[tuple[Target, Offer]]:
    space, places = slot.meanings.book, phrasebook.load().places
    queries = slot.values_in_context[[slot.numbers[target] for target in targets]]
    near, cosines = nearest(queries, space.matrix, _NEAREST)
    for target, rows, alike in zip(targets, near.tolist(), cosines.tolist(), strict=True):
        for rank, (row, cosine) in enumerate(zip(rows, alike, strict=True)):
            if cosine > 0.5 and (key := space.words[row]) in places:
                spelling = places[key][0][0].phrases[key]
                yield target, Offer(spelling, {"book neighbour": (rank + 1) ** -0.5})
