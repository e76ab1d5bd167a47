"""A candidate's score and probability: the two networks', moved by evidence that they never saw."""

from dataclasses import dataclass

import numpy as np

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.features import COLUMNS, Feature
from dstdict.building.rules.doubts import Verdict, verdict_on
from dstdict.building.rules.wording import SlotWording
from dstdict.building.scoring.lessons import lessons
from dstdict.building.scoring.measures import measure
from dstdict.building.scoring.networks import Array, Networks
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.frequency import IN_USE
from dstdict.model.acceptance import USUAL_PROBABILITY

# The networks were trained without logs or lists. These two are gains in log odds.
_IN_LOGS = 0.7  # It doubles the odds of a phrase that users really say.
_IN_A_LIST = 3.5  # A listed phrase is then accepted unless the judge gives it under one in five.
_NEAR = 0.3  # a cosine or a share
# A list alone gives its first phrase this score, and its later ones nearly as much.
_LISTED, _PLACE_POWER = 0.5, 0.1


@dataclass(frozen=True, slots=True)
class Scored:
    candidate: Candidate
    verdict: Verdict
    score: float  # that an author would list it
    probability: float  # that it is right
    distance: float | None
    rival: str | None


def score(
    pool: Pool, wording: SlotWording, networks: Networks, context: SlotContext
) -> list[Scored]:
    """Score every candidate of the pool. The barred ones are scored too, to show the likeliest."""
    candidates, logs = pool.candidates, context.resources.logs
    verdicts = [verdict_on(candidate, pool.value, wording) for candidate in candidates]
    table, distances, rivals = measure(pool, verdicts, context)
    heard = np.array([bool(logs and logs.count(candidate.key)) for candidate in candidates])
    gain, place = _IN_LOGS * heard + lessons(pool, context), table[:, COLUMNS[Feature.LISTED]]
    ranked = _chance(networks.ranker.log_odds(table) + gain)
    scores = 1 - (1 - ranked) * (1 - _LISTED * place**_PLACE_POWER)
    is_right = _chance(networks.judge.log_odds(table) + gain + _IN_A_LIST * (place > 0))
    is_right = np.maximum(is_right, USUAL_PROBABILITY * _rests_on_its_list(table, context))
    columns = candidates, verdicts, scores.tolist(), is_right.tolist(), distances, rivals
    return [Scored(*row) for row in zip(*columns, strict=True)]


def _rests_on_its_list(table: Array, context: SlotContext) -> Array:
    """Find the phrases that only a list offers, and that nothing speaks against: "dirt cheap".

    The judge knows no such phrase, and takes its lack of sources for a bad sign. A far vector
    speaks against one, and so do another row, an unused word and another subject in WordNet.
    """
    column = {feature: table[:, number] for feature, number in COLUMNS.items()}
    return (
        (column[Feature.LISTED] > 0)
        & (column[Feature.SOURCES] == 1)
        & (np.maximum(column[Feature.COSINE], column[Feature.MAPPED_COSINE]) >= _NEAR)
        & (column[Feature.IN_OTHER_ROW] == 0)
        & ((column[Feature.FREQUENCY] >= IN_USE) | (not context.resources.is_english))
        & (column[Feature.SAME_SUBJECT] >= _NEAR * column[Feature.IN_WORDNET])
    )


def _chance(log_odds: Array) -> Array:
    return np.exp(-np.logaddexp(0, -log_odds))
