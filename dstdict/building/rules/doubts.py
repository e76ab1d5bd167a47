"""The rules that doubt a candidate. Such a phrase may be suggested, but is never accepted unread.

They ask only whether the phrase is safe to match. Whether it means the value is for the judge, in
`scoring/`. A new doubt is a function here, a line in `DOUBTS`, and a `Code` in `model/reasons.py`.
"""

from collections.abc import Callable
from typing import NamedTuple

from dstdict.building.candidates.offers import Candidate
from dstdict.building.rules.bars import first_bar
from dstdict.building.rules.blurring import blurs_a_sibling, changes_number
from dstdict.building.rules.wording import SlotWording
from dstdict.languages.forms import forms_in
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.reasons import Code, Reason

Doubt = Callable[[Candidate, SpokenValue, SlotWording], Reason | None]


class Verdict(NamedTuple):
    """A `bar` rejects a candidate. A `doubt` only keeps it from being accepted unread."""

    bar: Reason | None = None
    doubt: Reason | None = None


def another_number(candidate: Candidate, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Doubt "two weeks" for `weekly`. A written form is spared: "half past twelve" for `12:30`."""
    is_other = changes_number(candidate.key, value, wording.language)
    return Reason(Code.ANOTHER_NUMBER) if is_other and not candidate.is_written_form else None


def blurred_sibling(
    candidate: Candidate, value: SpokenValue, wording: SlotWording
) -> Reason | None:
    """A value keeps its own forms: "europea" is `europeo`, though `europea moderna` holds it."""
    reason = blurs_a_sibling(candidate.key, value, wording)
    is_spared = reason and reason.code is Code.PART_OF_SIBLING and candidate.is_own_form
    return None if is_spared else reason


def contraction(candidate: Candidate, value: SpokenValue, wording: SlotWording) -> Reason | None:
    """Doubt "id", because matching ignores apostrophes, and so it would fire on "I'd"."""
    is_one = candidate.key in forms_in(wording.language).contractions
    return Reason(Code.CONTRACTION) if is_one and not candidate.is_written_form else None


# The first rule that objects gives the entry its reason.
DOUBTS: tuple[Doubt, ...] = (another_number, blurred_sibling, contraction)


def verdict_on(candidate: Candidate, value: SpokenValue, wording: SlotWording) -> Verdict:
    """Apply the bars, and then the doubts."""
    if bar := first_bar(candidate.key, value, wording):
        return Verdict(bar=bar)
    doubt = next(filter(None, (rule(candidate, value, wording) for rule in DOUBTS)), None)
    # "four" is plainly wrong for `3`, so for a code that doubt is a bar, and needs no review.
    is_bar = doubt is not None and doubt.code is Code.ANOTHER_NUMBER and value.is_code
    return Verdict(bar=doubt) if is_bar else Verdict(doubt=doubt)
