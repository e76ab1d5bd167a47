"""The features that are measured on every candidate, whichever source offered it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Prefix

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.features import Feature
from dstdict.building.resources import Resources
from dstdict.building.rules.verdicts import Verdict
from dstdict.building.scoring.ranker import Inputs
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.frequency import rarest_zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.phrases import contains
from dstdict.vectors.space import Matrix, Rows

# Counts are capped, so that an outsized phrase or slot looks like the largest seen in training.
_MOST_WORDS, _MOST_VALUE_WORDS, _MOST_EXTRA_WORDS, _MOST_VALUES = 5, 4, 2, 50
_RARE = 3.3  # Zipf frequency; below it, the ranker is told how far below
_SHORT = 3  # letters; such a phrase is often an abbreviation, or a fragment of a word


class Measured(NamedTuple):
    inputs: Inputs  # all that the ranker reads
    distance: float | None  # to the value after fitting, or None if the phrase has no vector
    rival: str | None  # the sibling that lies nearest to the phrase


def measure(pool: Pool, verdicts: Sequence[Verdict], context: SlotContext) -> list[Measured]:
    """Measure each of the pool's candidates, in their order."""
    if not pool.candidates:
        return []
    columns, rivals = _of_vectors(pool, context)
    of_value = _of_value(pool.value, context)
    rows = np.column_stack([*columns.values()]).tolist()
    measured = []
    for candidate, verdict, row, rival in zip(pool.candidates, verdicts, rows, rivals, strict=True):
        features = candidate.features | dict(zip(columns, row, strict=True)) | of_value
        features |= _of_words(candidate, pool.value.words, context.resources)
        distance = max(0.0, 1 - features[Feature.FITTED_COSINE])
        inputs = Inputs(features, verdict.doubt.code if verdict.doubt else None)
        measured.append(Measured(inputs, distance if features[Feature.HAS_VECTOR] else None, rival))
    return measured


def _of_vectors(pool: Pool, context: SlotContext) -> tuple[dict[Feature, Matrix], list[str | None]]:
    """Return a column for each feature, and the name of each candidate's nearest sibling."""
    vectors, raw = context.vectors, pool.vectors
    fitted = vectors.fitted([candidate.key for candidate in pool.candidates], raw)
    row, compared = vectors.row_of[pool.value], vectors.compared_with(pool.value)
    own = int(np.searchsorted(compared, row))
    before, after = raw @ vectors.values[compared].T, fitted @ vectors.fitted_values[compared].T
    cosines, fitted_cosines, to_trusted = before[:, own], after[:, own], raw @ pool.centre
    rivals, rivals_cosines = _nearest_rival(after, own)
    # Rounding keeps the ranks from depending on how one processor or another sums.
    ranks = np.argsort(np.argsort(-fitted_cosines.round(4), kind="stable"))
    columns = {
        Feature.HAS_VECTOR: raw.any(axis=1),
        Feature.COSINE: cosines,
        Feature.FITTED_COSINE: fitted_cosines,
        Feature.COSINE_IN_CONTEXT: raw @ vectors.values_in_context[row],
        Feature.COSINE_TO_TRUSTED: to_trusted,
        Feature.COSINE_TO_SLOT: raw @ vectors.about[0],
        Feature.COSINE_TO_SURROUNDINGS: raw @ vectors.surroundings[row],
        Feature.COSINE_BELOW_BEST: cosines - cosines.max(),
        Feature.COSINE_TO_TRUSTED_BELOW_BEST: to_trusted - to_trusted.max(),
        Feature.MARGIN: cosines - _nearest_rival(before, own)[1],
        Feature.FITTED_MARGIN: fitted_cosines - rivals_cosines,
        Feature.LOG_RANK: np.log1p(ranks),
    }
    values = context.slot.values
    return columns, [values[compared[i]].name if i >= 0 else None for i in rivals.tolist()]


def _nearest_rival(cosines: Matrix, own: int) -> tuple[Rows, Matrix]:
    """Return each row's highest column but `own`, or -1 if none is positive, and its cosine."""
    others = cosines.copy()
    others[:, own] = 0
    best = others.max(axis=1)
    return np.where(best > 0, others.argmax(axis=1), -1), best


def _of_value(value: SpokenValue, context: SlotContext) -> dict[Feature, float]:
    rows = context.senses.rows(value)
    return {
        Feature.VALUE_WORDS: min(_MOST_VALUE_WORDS, value.words.count(" ") + 1),
        Feature.VALUE_FREQUENCY: rarest_zipf(value.words, context.resources.language),
        Feature.BEST_ROW: rows[0].likeness if rows else 0,
        Feature.LOG_VALUES: math.log(min(_MOST_VALUES, len(context.slot.values))),
    }


def _of_words(candidate: Candidate, value: str, resources: Resources) -> dict[Feature, float]:
    key, words, language = candidate.key, candidate.key.split(), resources.language
    frequency, extra_words = rarest_zipf(key, language), len(words) - len(value.split())
    return {
        Feature.PHRASEBOOK_ROWS: math.log1p(len(resources.phrasebook.places(key))),
        Feature.SOURCES: len(candidate.sources),
        Feature.ONE_WORD: len(words) == 1,
        Feature.WORDS: min(_MOST_WORDS, len(words)),
        Feature.EXTRA_WORDS: max(-_MOST_EXTRA_WORDS, min(_MOST_EXTRA_WORDS, extra_words)),
        Feature.FREQUENCY: frequency,
        Feature.RARE: max(0, _RARE - frequency),
        Feature.SHORT: len(key) <= _SHORT,
        Feature.HOLDS_VALUE: contains(key, value),
        Feature.WITHIN_VALUE: contains(value, key),
        Feature.SHARED_WORDS: len(set(words) & set(value.split())) / len(words),
        Feature.LIKENESS_OF_LETTERS: Indel.normalized_similarity(key, value),
        Feature.SHARED_START: Prefix.similarity(key, value) / min(len(key), len(value)),
        Feature.FUNCTION_WORDS: sum(is_function_word(w, language) for w in words) / len(words),
        Feature.ENDS_IN_S_ALIKE: key.endswith("s") == value.endswith("s"),
    }
