"""Phrases mined from the user's logs: those that mean much the same, and slips of the pen."""

from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dstdict.building.offers import Offer
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.frequency import zipf
from dstdict.matching.typos import allowed_errors
from dstdict.model.phrases import contains
from dstdict.vectors.neighbours import nearest

_SEARCHED = 400
_OFFERED = 12
_LEAST_COSINE = 0.35
_REAL_WORD = 2.5  # Zipf frequency


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    if slot.logs is None:
        return
    space = slot.logs.phrases
    near, cosines = nearest(
        slot.values[[slot.numbers[t] for t in targets]], space.matrix, _SEARCHED
    )
    for target, rows, alike in zip(targets, near.tolist(), cosines.tolist(), strict=True):
        if target.is_code:
            continue
        yield from ((target, Offer(slip, {"spelling": 1})) for slip in _slips(slot, target))
        kept: list[str] = []
        for key, cosine in zip((space.words[row] for row in rows), alike, strict=True):
            if slot.topic.kind == "names" or cosine < _LEAST_COSINE or len(kept) == _OFFERED:
                break
            # "want cheap" and "inexpensive restaurant" add nothing to a phrase that they hold.
            if not any(contains(key, shorter) for shorter in (target.words, *kept)):
                kept.append(key)
                yield target, Offer(key, {"neighbour": (len(kept) + 1) ** -0.5})


def _slips(slot: SlotContext, target: Target) -> Iterator[str]:
    assert slot.logs
    allowed = allowed_errors(target.words)
    found = process.extract(
        target.words, slot.logs.phrases.words, scorer=OSA.distance, score_cutoff=allowed, limit=None
    )
    for key, _, _ in found:
        new_words = set(key.split()) - set(target.words.split())
        if key[0] == target.words[0] and all(
            zipf(w, slot.language) < _REAL_WORD for w in new_words
        ):
            yield key
