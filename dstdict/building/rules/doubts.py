"""The rules that doubt a candidate. Such a phrase may be suggested, but is never accepted unread.

A new doubt is a function here, a line in `DOUBTS`, and a `Code` in `model/reasons.py`. The
ranker weighs the code of a candidate's first doubt, so the order of `DOUBTS` also moves scores.
"""

from collections.abc import Callable

from dstdict.building.candidates.offers import SURE_FORM, Candidate
from dstdict.building.rules.blurring import blurs_a_sibling, changes_number
from dstdict.building.rules.meaning import is_co_hyponym, is_equated, is_of_another_sense
from dstdict.building.rules.value_context import ValueContext
from dstdict.languages.forms import forms_in
from dstdict.model.reasons import Code, Reason

Doubt = Callable[[Candidate, ValueContext], Reason | None]


def another_number(candidate: Candidate, context: ValueContext) -> Reason | None:
    """Doubt "two weeks" for `weekly`. A written form is spared: "half past twelve" for `12:30`."""
    if candidate.evidence.is_written_form:
        return None
    is_other = changes_number(candidate.key, context.value, context.language)
    return Reason(Code.ANOTHER_NUMBER) if is_other else None


def blurred_sibling(candidate: Candidate, context: ValueContext) -> Reason | None:
    """A value keeps its own forms: "europea" is `europeo`, though `europea moderna` holds it."""
    reason = blurs_a_sibling(candidate.key, context.value, context.wording)
    is_own_form = candidate.evidence.precedence == SURE_FORM.precedence
    return None if reason and reason.code is Code.PART_OF_SIBLING and is_own_form else reason


def contraction(candidate: Candidate, context: ValueContext) -> Reason | None:
    """Doubt "id", because matching ignores apostrophes, and so it would fire on "I'd"."""
    if candidate.evidence.is_written_form:
        return None
    is_one = candidate.key in forms_in(context.language).contractions
    return Reason(Code.CONTRACTION) if is_one else None


def co_hyponym(candidate: Candidate, context: ValueContext) -> Reason | None:
    """Doubt another thing of the same kind: "bedroom" for `living room`."""
    if context.is_vouched_for(candidate):
        return None
    return Reason(Code.CO_HYPONYM) if is_co_hyponym(candidate, context) else None


def another_sense(candidate: Candidate, context: ValueContext) -> Reason | None:
    """Doubt a phrase that matches only another sense of the value: "rescue" for `savings`."""
    if context.is_vouched_for(candidate):
        return None
    return Reason(Code.ANOTHER_SENSE) if is_of_another_sense(candidate, context) else None


def merely_related(candidate: Candidate, context: ValueContext) -> Reason | None:
    """Doubt a phrase that no source says means the same. Being near the value is not enough."""
    if context.is_vouched_for(candidate) or is_equated(candidate, context):
        return None
    return Reason(Code.MERELY_RELATED)


# The first rule that objects gives the entry its reason. A new rule goes last, so that it
# takes no candidate from a doubt that the ranker was trained on.
DOUBTS: tuple[Doubt, ...] = (
    another_number,
    blurred_sibling,
    contraction,
    co_hyponym,
    another_sense,
    merely_related,
)


def first_doubt(candidate: Candidate, context: ValueContext) -> Reason | None:
    return next(filter(None, (doubt(candidate, context) for doubt in DOUBTS)), None)
