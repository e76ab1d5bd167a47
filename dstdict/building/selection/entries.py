"""Turning candidates into entries. Only a value's own forms are accepted before the cut-off."""

from collections.abc import Mapping, Sequence
from typing import Any

from dstdict.building.candidates.offers import Candidate
from dstdict.building.features import Feature, Profile
from dstdict.building.inputs.logs import Logs
from dstdict.building.rules.blurring import bar_or_blur
from dstdict.building.rules.doubts import Verdict
from dstdict.building.rules.wording import SlotWording
from dstdict.building.scoring.scores import Scored
from dstdict.building.selection.contests import Shortlist
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.acceptance import LEAST_PROBABILITY, USUAL_PROBABILITY
from dstdict.model.dictionary import ByValue, Entry, Status


def entries_of(shortlists: Mapping[SpokenValue, Shortlist], context: SlotContext) -> ByValue:
    """Return each value's entries, best first, followed by its few rejected ones."""
    return {
        value.name: tuple(_scored_entry(one, context) for one in (*offered, *rejected))
        for value, (offered, rejected) in shortlists.items()
    }


def entries_of_names(
    found: Mapping[SpokenValue, Sequence[Candidate]], wording: SlotWording, context: SlotContext
) -> ByValue:
    """Return each name's other spellings, its written forms first. They have no scores."""
    by_value = {}
    for value, candidates in found.items():
        entries = []
        for candidate in sorted(candidates, key=lambda c: not c.is_written_form):
            bar = bar_or_blur(candidate.key, value, wording)
            if not bar or Feature.LISTED in candidate.features:  # The user is told of theirs.
                entries.append(_entry(candidate, Verdict(bar=bar), context.resources.logs))
        by_value[value.name] = tuple(entries)
    return by_value


def _scored_entry(one: Scored, context: SlotContext) -> Entry:
    logs, profile = context.resources.logs, context.resources.vectors.profile
    distance = None if one.distance is None else round(one.distance, 3)
    # A written form is the value itself, so the judge has nothing to say about it.
    probability = None if one.candidate.is_written_form else min(0.99, round(one.probability, 2))
    figures = {"score": round(one.score, 3), "distance": distance, "rival": one.rival}
    entry = _entry(one.candidate, one.verdict, logs, probability=probability, **figures)
    is_sure = not entry.reason and _is_a_real_inflection(one, profile)
    return entry.model_copy(update={"status": "accepted"}) if is_sure else entry


def _is_a_real_inflection(one: Scored, profile: Profile) -> bool:
    """Such a form is accepted whatever the threshold.

    Where words agree, a sentence needs "günstiges", and a needless regular form misleads nobody. So
    there it need only be likelier right than wrong. The judge has seen few such forms with other
    vectors than the default ones, and must then be nearly sure before it turns one down.
    """
    if one.candidate.is_own_form:
        return one.probability >= (LEAST_PROBABILITY if profile == "other" else 0.5)
    is_inflection = Feature.INFLECTION_IN_SENSE in one.candidate.features
    return is_inflection and one.probability >= USUAL_PROBABILITY


def _entry(candidate: Candidate, verdict: Verdict, logs: Logs | None, **figures: Any) -> Entry:
    count = logs.count(candidate.key) if logs else 0
    reason = verdict.bar or verdict.doubt
    return Entry(
        phrase=candidate.phrase,
        status=_status(candidate, verdict),
        # Whichever source offered a phrase, the logs are credited too if they have it.
        sources=tuple(dict.fromkeys([*candidate.sources, *(["utterances"] if count else [])])),
        reason=reason.message if reason else None,
        count=count or None,
        example=logs.example(candidate.key) if logs and count else None,
        reviewed=False,
        **figures,
    )


def _status(candidate: Candidate, verdict: Verdict) -> Status:
    if verdict.bar:
        return "rejected"
    return "accepted" if candidate.is_written_form and not verdict.doubt else "suggested"
