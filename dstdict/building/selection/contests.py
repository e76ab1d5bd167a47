"""Keeping each value's best candidates, and giving a phrase that several values claim to one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dstdict.building.candidates.table import BROUGHT
from dstdict.building.scoring.scores import Scored
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.reasons import Code, Reason

_SPARE = 15  # This many more are kept than were asked for, because siblings may win some.
_REJECTIONS_KEPT = 3  # They let `show` explain the likeliest ones, without filling the file.
# The winner's share is its score over the sum of all claims. Below this, the phrase is ambiguous.
_CLEAR_SHARE = 0.75
_SHARE_POWER = 2  # A phrase that is won by a hair keeps only a quarter of its score.


class Shortlist(NamedTuple):
    """A value's candidates, best first."""

    offered: list[Scored]
    rejected: list[Scored]


def shortlist(value: SpokenValue, scored: Sequence[Scored], per_value: int) -> Shortlist:
    room = per_value + _SPARE + len(value.accepted) + len(value.rejected)
    offered = _best([one for one in scored if not one.verdict.bar], room)
    return Shortlist(offered, [one for one in scored if one.verdict.bar])


def settle_contests(shortlists: Mapping[SpokenValue, Shortlist]) -> dict[SpokenValue, Shortlist]:
    """Give each phrase that several values claim to the value that the networks find likeliest."""
    claims: dict[str, dict[SpokenValue, float]] = defaultdict(dict)
    for value, (offered, _) in shortlists.items():
        for one in offered:
            # A value's own form adds 1, so that it stays with it whatever the networks say.
            claims[one.candidate.key][value] = (
                one.score * one.probability + one.candidate.is_own_form
            )
    settled = {}
    for value, (offered, barred) in shortlists.items():
        judged = [_after_contest(one, value, claims[one.candidate.key]) for one in offered]
        kept = _best_first(one for one in judged if not one.verdict.bar)
        lost = [one for one in judged if one.verdict.bar]
        settled[value] = Shortlist(kept, _best([*barred, *lost], _REJECTIONS_KEPT))
    return settled


def _after_contest(one: Scored, value: SpokenValue, claims: Mapping[SpokenValue, float]) -> Scored:
    """Bar the phrase if the value lost it. If the value won, lower its score by the rivals'."""
    if len(claims) == 1:
        return one
    winner, *others = sorted(claims, key=claims.__getitem__, reverse=True)
    verdict, share = one.verdict, claims[value] / sum(claims.values())
    if winner is not value:
        bar = Reason(Code.FITS_SIBLING_BETTER, winner.name)
        return replace(one, verdict=verdict._replace(bar=bar))
    if share < _CLEAR_SHARE and not verdict.doubt:
        verdict = verdict._replace(doubt=Reason(Code.ALSO_FITS_VALUE, others[0].name))
    return replace(one, verdict=verdict, score=one.score * share**_SHARE_POWER)


def _best(scored: Iterable[Scored], count: int) -> list[Scored]:
    """Keep the `count` best, and any others that are probably right or that the user brought."""
    return [
        one
        for place, one in enumerate(_best_first(scored))
        if place < count
        or not BROUGHT.isdisjoint(one.candidate.sources)
        or (not one.verdict.bar and (one.candidate.is_written_form or one.probability >= 0.5))
    ]


def _best_first(scored: Iterable[Scored]) -> list[Scored]:
    # Rounding keeps the order from depending on how one processor or another sums.
    return sorted(scored, key=lambda one: (-round(one.score, 4), one.candidate.key))
