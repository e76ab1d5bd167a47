"""A candidate's score: the ranker's probability, raised by the evidence that it never saw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.inputs.logs import Logs
from dstdict.building.rules.verdicts import Verdict
from dstdict.building.scoring.lessons import lessons
from dstdict.building.scoring.measures import measure
from dstdict.building.scoring.ranker import Ranker
from dstdict.building.slot_context import SlotContext

# The ranker was trained without logs or lists, so it would score their phrases like any others.
_IN_LOGS = 0.7  # This gain in log odds doubles the odds of a phrase that users really say.
_TYPO_IN_LOGS = -2.0  # Authors list no typing errors, so a logged one gets these log odds at least.
_LISTED = 0.5  # A list alone gives its first phrase this score,
_PLACE_POWER = 0.1  # and its later ones nearly as much, as they are seldom much worse.
# Authors seldom list a long phrase such as "face to face", however right it is. This lifts an
# early phrase of a trusted row to about the default threshold.
_EARLY_IN_ROW = 0.06
_SURE_ELSEWHERE = 0.04  # Outside English this puts a sure phrase before the encoder's stray words.
_LEAST_LOG_ODDS = -30  # Far lower ones would overflow `exp`.


@dataclass(frozen=True)
class Scored:
    candidate: Candidate
    verdict: Verdict
    score: float
    distance: float | None
    rival: str | None


def score(
    pool: Pool, verdicts: Sequence[Verdict], ranker: Ranker, context: SlotContext
) -> list[Scored]:
    """Score every candidate of the pool. The barred ones are scored too, to show the likeliest."""
    measured = measure(pool, verdicts, context)
    log_odds = ranker.log_odds([one.inputs for one in measured]) + lessons(pool, context)
    logs = context.resources.logs
    return [
        Scored(candidate, verdict, _score(candidate, verdict, odds, logs), one.distance, one.rival)
        for candidate, verdict, one, odds in zip(
            pool.candidates, verdicts, measured, log_odds.tolist(), strict=True
        )
    ]


def _score(candidate: Candidate, verdict: Verdict, log_odds: float, logs: Logs | None) -> float:
    evidence = candidate.evidence
    if logs and logs.count(candidate.key):
        log_odds += _IN_LOGS
        if evidence.is_respelling:
            log_odds = max(log_odds, _TYPO_IN_LOGS)
    ranked = 1 / (1 + math.exp(-max(log_odds, _LEAST_LOG_ODDS)))
    listed = _LISTED * evidence.listed**_PLACE_POWER
    in_row = 0 if verdict.doubt else _EARLY_IN_ROW * evidence.early_in_row
    sure = _SURE_ELSEWHERE * bool(evidence.precedence)
    # These count as independent chances that the phrase is right.
    return 1 - (1 - ranked) * (1 - listed) * (1 - in_row) * (1 - sure)
