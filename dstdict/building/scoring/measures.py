"""The table that the networks read: what the sources say of a candidate, and what is measured."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Prefix

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.features import COLUMNS, Feature
from dstdict.building.resources import Resources
from dstdict.building.rules.doubts import Verdict
from dstdict.building.scoring.kinship import Kinship
from dstdict.building.scoring.networks import Array
from dstdict.building.senses.wordnet_senses import parts_of_speech
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.frequency import rarest_zipf, zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.phrases import contains
from dstdict.vectors.space import Matrix, Rows

# Counts are capped, so that an outsized phrase or slot looks like the largest seen in training.
_MOST_WORDS, _MOST_VALUES = 5, 50
_RARE = 3.3  # Zipf frequency; below it, the networks are told how far below
_SHORT = 3  # letters; such a phrase is often an abbreviation, or a fragment of a word


class Measured(NamedTuple):
    """Each part has a row for each candidate."""

    table: Array
    distances: list[float | None]  # to the value after fitting, or None if there is no vector
    rivals: list[str | None]  # the sibling that lies nearest to the phrase


def measure(pool: Pool, verdicts: Sequence[Verdict], context: SlotContext) -> Measured:
    table, kinship = np.zeros((len(pool.candidates), len(COLUMNS))), Kinship(pool.value, context)
    if not pool.candidates:
        return Measured(table, [], [])
    rows = []
    for candidate, verdict in zip(pool.candidates, verdicts, strict=True):
        features = candidate.features | _of_words(candidate, pool.value.words, context.resources)
        features |= kinship.features(candidate.key) | {Feature.DOUBTED: bool(verdict.doubt)}
        rows.append(features)
    places = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    table[places, [COLUMNS[f] for row in rows for f in row]] = [x for r in rows for x in r.values()]
    columns, rivals = _of_vectors(pool, context)
    others = _of_the_map(pool, context) | _of_value(pool.value, context)
    for feature, column in (columns | others).items():
        table[:, COLUMNS[feature]] = column
    pairs = zip(columns[Feature.FITTED_COSINE].tolist(), columns[Feature.HAS_VECTOR], strict=True)
    return Measured(table, [max(0.0, 1 - cosine) if has else None for cosine, has in pairs], rivals)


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
        Feature.DRIFT: (vectors.values[row] - raw) @ vectors.surroundings[row],
        Feature.COSINE_BELOW_BEST: cosines - cosines.max(),
        Feature.COSINE_TO_TRUSTED_BELOW_BEST: to_trusted - to_trusted.max(),
        Feature.MARGIN: cosines - _nearest_rival(before, own)[1],
        Feature.FITTED_MARGIN: fitted_cosines - rivals_cosines,
        Feature.LOG_RANK: np.log1p(ranks),
    }
    values = context.slot.values
    return columns, [values[compared[i]].name if i >= 0 else None for i in rivals.tolist()]


def _of_the_map(pool: Pool, context: SlotContext) -> dict[Feature, Matrix]:
    vectors, mapped = context.vectors, pool.mapped
    row, compared = vectors.row_of[pool.value], vectors.compared_with(pool.value)
    values, in_context, surroundings = vectors.mapped
    cosines, own = mapped @ values[compared].T, int(np.searchsorted(compared, row))
    trust = np.array([candidate.trust for candidate in pool.candidates], np.float32) ** 2
    return {
        Feature.MAPPED_COSINE: cosines[:, own],
        Feature.MAPPED_IN_CONTEXT: mapped @ in_context[row],
        Feature.MAPPED_TO_TRUSTED: mapped @ (trust @ mapped + values[row]) / (trust.sum() + 1),
        Feature.MAPPED_MARGIN: cosines[:, own] - _nearest_rival(cosines, own)[1],
        Feature.MAPPED_TO_SURROUNDINGS: mapped @ surroundings[row],
        Feature.MAPPED_DRIFT: (values[row] - mapped) @ surroundings[row],
    }


def _nearest_rival(cosines: Matrix, own: int) -> tuple[Rows, Matrix]:
    """Return each row's highest column but `own`, or -1 if none is positive, and its cosine."""
    others = cosines.copy()
    others[:, own] = 0
    best = others.max(axis=1)
    return np.where(best > 0, others.argmax(axis=1), -1), best


def _of_value(value: SpokenValue, context: SlotContext) -> dict[Feature, float]:
    rows, readings = context.senses.rows(value), context.senses.readings(value)
    shares = parts_of_speech(readings)
    return {
        Feature.VALUE_WORDS: min(_MOST_WORDS, value.words.count(" ") + 1),
        Feature.VALUE_FREQUENCY: rarest_zipf(value.words, context.resources.language),
        Feature.BEST_ROW: rows[0].likeness if rows else 0,
        Feature.BEST_FIT: rows[0].fit if rows else 0,
        Feature.SLOTS_BEST_FIT: context.senses.best_fit,
        Feature.SURE_OF_SENSE: readings[0].weight if readings else 0,
        Feature.VALUE_IS_VERB: shares["v"],
        Feature.VALUE_IS_ADJECTIVE: shares["a"],
        Feature.VALUE_ENDS_IN_S: value.words.endswith("s"),
        Feature.VALUE_SENSES: math.log1p(len(rows) + len(readings)),
        Feature.VALUE_IS_CODE: value.is_code,
        Feature.HAS_NO_SIBLING: len(context.slot.values) == 1,
        Feature.IS_BOOLEAN: context.slot.kind == "boolean",
        Feature.LOG_VALUES: math.log(min(_MOST_VALUES, len(context.slot.values))),
    }


def _of_words(candidate: Candidate, value: str, resources: Resources) -> dict[Feature, float]:
    key, words, language = candidate.key, candidate.key.split(), resources.language
    endings = resources.phrasebook.last_words[words[-1]] if len(words) > 1 else 0
    frequency, extra_words = rarest_zipf(key, language), len(words) - len(value.split())
    return {
        Feature.PHRASEBOOK_ROWS: math.log1p(len(resources.phrasebook.places(key))),
        Feature.USUAL_LAST_WORD: math.log1p(endings),
        Feature.LAST_WORD_FREQUENCY: zipf(words[-1], language),
        Feature.SOURCES: len(candidate.sources),
        Feature.ONE_WORD: len(words) == 1,
        Feature.WORDS: min(_MOST_WORDS, len(words)),
        Feature.EXTRA_WORDS: max(-2, min(2, extra_words)),
        Feature.FREQUENCY: frequency,
        Feature.RARE: max(0, _RARE - frequency),
        Feature.SHORT: len(key) <= _SHORT,
        Feature.HOLDS_VALUE: contains(key, value),
        Feature.ENDS_IN_VALUE: key.endswith(f" {value}"),
        Feature.WITHIN_VALUE: contains(value, key),
        Feature.SHARED_WORDS: len(set(words) & set(value.split())) / len(words),
        Feature.LIKENESS_OF_LETTERS: Indel.normalized_similarity(key, value),
        Feature.SHARED_START: Prefix.similarity(key, value) / min(len(key), len(value)),
        Feature.FUNCTION_WORDS: sum(is_function_word(w, language) for w in words) / len(words),
        Feature.ENDS_IN_S_ALIKE: key.endswith("s") == value.endswith("s"),
    }
