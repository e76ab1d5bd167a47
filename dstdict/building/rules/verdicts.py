"""Applying the bars, and then the doubts, to each of a value's candidates."""

from typing import NamedTuple

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.rules.bars import first_bar
from dstdict.building.rules.doubts import another_number, first_doubt
from dstdict.building.rules.value_context import ValueContext
from dstdict.building.rules.wording import SlotWording
from dstdict.building.slot_context import SlotContext
from dstdict.model.reasons import Reason


class Verdict(NamedTuple):
    """A `bar` rejects a candidate. A `doubt` only keeps it from being accepted unread."""

    bar: Reason | None = None
    doubt: Reason | None = None


def apply_rules(pool: Pool, wording: SlotWording, context: SlotContext) -> list[Verdict]:
    """Return a verdict for each of the pool's candidates, in their order."""
    about_value = ValueContext(pool, wording, context)
    return [_verdict(candidate, about_value) for candidate in pool.candidates]


def _verdict(candidate: Candidate, about_value: ValueContext) -> Verdict:
    bar = first_bar(candidate.key, about_value.value, about_value.wording)
    if not bar and about_value.value.is_code:
        # "four" is plainly wrong for `3`, so for a code this doubt is a bar, and needs no review.
        bar = another_number(candidate, about_value)
    return Verdict(bar=bar) if bar else Verdict(doubt=first_doubt(candidate, about_value))
