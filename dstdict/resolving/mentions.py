"""Which of the listed phrases in an answer count, and what they say together."""

from collections.abc import Mapping

from dstdict.languages.answers import Wording
from dstdict.matching.matcher import Match
from dstdict.resolving.answers import Answer, is_within
from dstdict.resolving.choices import Choice


def counted_mentions(
    matches: list[Match], answer: Answer, choices: Mapping[str, Choice], wording: Wording
) -> list[Match]:
    """Leave out the matches that are only part of something else, or that were taken back."""
    if not matches:
        return []
    others = [*answer.pronouns(), *answer.places_of(wording.indifference)]
    numbers = [span for span, _ in answer.numbers()]
    kept = []
    for match in matches:
        span = match.start, match.end
        refused = answer.places_of(choices[match.value].refused)
        # The "one" of "twenty one" and the "no" of "no preference" name no value.
        longer = [other for other in (*numbers, *others) if other != span]
        if span in answer.pronouns() or any(is_within(span, o) for o in (*refused, *longer)):
            continue
        kept.append(match)
    for start, end in answer.places_of(wording.corrections):
        if any(m.end <= start for m in kept) and (later := [m for m in kept if m.start >= end]):
            kept = later
    return kept


def decisive(mentions: list[Match], no_preference: str) -> list[Match]:
    """Keep the mentions that say most: a wish outranks a denial, and that outranks indifference.

    "Not thai, greek" means `greek`, and "any food but not thai" means `thai` negated.
    """

    def rank(match: Match) -> int:
        return 2 if match.value == no_preference else match.negated

    best = min(map(rank, mentions))
    return [match for match in mentions if rank(match) == best]
