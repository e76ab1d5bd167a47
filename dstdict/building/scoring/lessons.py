"""How a reviewer's decisions move the scores of the phrases that they have not seen yet."""

from collections.abc import Sequence

import numpy as np

from dstdict.building.candidates.gathering import Pool
from dstdict.building.inputs.reviews import traits
from dstdict.building.slot_context import SlotContext
from dstdict.vectors.space import Matrix

# These three are in log odds, and were chosen on eval/simulated_review.py.
_PULL = 3.0  # for each unit of cosine by which an accepted phrase is nearer than the value is
_PUSH = 3.0  # for the same of a rejected phrase
_TASTE = 4.0  # for a trait whose phrases are always the ones that get accepted
_NEAR = 0.5  # cosine; a decided phrase says nothing about a candidate that lies further off


def lessons(pool: Pool, context: SlotContext) -> list[float]:
    """Return what to add to each candidate's log odds for resembling a decided phrase."""
    value, candidates = pool.value, pool.candidates
    if not candidates or not (tastes := dict(context.slot.tastes)):
        return [0.0] * len(candidates)
    liked = [sum(tastes.get(t, 0) for t in traits(c.key, c.sources, value)) for c in candidates]

    def nearness(keys: Sequence[str]) -> Matrix:
        return (pool.vectors @ context.vectors.raw(keys).T).max(axis=1, initial=_NEAR)

    own, accepted, rejected = map(nearness, ([value.words], value.accepted, value.rejected))
    pull = np.maximum(0, accepted - np.maximum(own, rejected))
    push = np.maximum(0, rejected - np.maximum(own, accepted))
    return (_PULL * pull - _PUSH * push + _TASTE * np.array(liked)).tolist()
