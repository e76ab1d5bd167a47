"""Applying the bars, and then the doubts, to each of a value's candidates."""

from typing import NamedTuple

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.rules.bars import first_bar
from dstdict.building.rules.doubts import first_doubt
from dstdict.building.rules.value_context import ValueContext
from dstdict.building.rules.wording import SlotWording
from dstdict.building.slot_context import SlotContext
from dstdict.model.reasons import Code, Reason


class Verdict(NamedTuple):
    """A `bar` rejects a candidate. A `doubt` only keeps it from being accepted unread."""

    bar: Reason | None = None
    doubt: Reason | None = None


def apply_rules(pool: Pool, wording: SlotWording, context: SlotContext) -> list[Verdict]:
    """Return a verdict for each of the pool's candidates, in their order."""
    value_context = ValueContext(pool, wording, context)
    return [_verdict(candidate, value_context) for candidate in pool.candidates]


def _verdict(candidate: Candidate, context: ValueContext) -> Verdict:
    if bar := first_bar(candidate.key, context.value, context.wording):
        return Verdict(bar=bar)
    doubt = first_doubt(candidate, context)
    if doubt and doubt.code is Code.ANOTHER_NUMBER and context.value.is_code:
        return Verdict(bar=doubt)  # "four" is plainly wrong for `3`, so nobody need review it.
    return Verdict(doubt=doubt)
