"""How near an answer lies to each of a slot's values. The scorer weighs these measures."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from dstdict import vectors
from dstdict.model.ontology import DONTCARE
from dstdict.resolving.choices import Choice
from dstdict.resolving.mapped_encoder import MappedEncoder
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.vectors.space import Matrix, unit_length

NEARNESS = ("own_words", "nearest_said", "nearest_entries", "centre", "spelling", "shared_words")
# A value with many phrases has a near one by chance, and `dontcare` is near to any vague answer.
OF_A_VALUE = (*NEARNESS, "phrases", "is_no_preference")
OF_NO_VALUE = ("constant", "values", "slot_name", "length", "idle")

_SHORTLIST = 24  # Only the values with the nearest centres are measured, so a large slot is quick.
_FEWEST, _MOST = 3, 200  # The scorer was fitted on slots of about this many choices.
_NEAREST_ENTRIES = 3  # Their mean is steadier than the nearest alone.
_CHANCE_SPELLING = 0.6  # Unrelated phrases reach about this much of rapidfuzz's ratio.
_NEARER_TO_REFUSED = 0.05  # cosine; "the snugs" is this much nearer to a rejected "snug"
# Vectors are cached for so many values at a time. A review then costs one block, and not the slot.
_BLOCK = 128
_WORTH_CACHING = 100  # phrases


class Measures(NamedTuple):
    choices: list[Choice]
    of_values: Matrix  # It has a row for each choice, and a column for each of OF_A_VALUE.
    of_no_value: Matrix
    is_refused: list[bool]  # The answer is more like a phrase that a person refused for the value.


class SlotMeasurer:
    def __init__(
        self, slot_words: str, choices: list[Choice], encoder: MappedEncoder, idle: Iterable[str]
    ) -> None:
        """The `idle` phrases choose nothing, as "hello" does, and nor will an answer like them."""
        self._choices, self._encoder = choices, encoder
        self._name = encoder.embed([slot_words])[0]
        self._idle = _embedded(encoder, tuple(sorted(idle)))
        self._vectors = [
            matrix
            for start in range(0, len(choices), _BLOCK)
            for matrix in _vectors_of(choices[start : start + _BLOCK], encoder)
        ]
        pairs = zip(choices, self._vectors, strict=True)
        self._centres = unit_length(np.array([m[: c.entries].mean(axis=0) for c, m in pairs]))

    def nearness(self, vector: Matrix) -> float:
        """Return a vector's cosine to the nearest value's centre."""
        return float((self._centres @ vector).max())

    def measure(self, key: str) -> Measures:
        vector = self._encoder.embed([key])[0]
        # BLAS would start threads for this product, and they would take cores from the encoder.
        to_centres = np.einsum("ij,j->i", self._centres, vector)
        count = min(_SHORTLIST, len(to_centres))
        shortlist = sorted(np.argpartition(-to_centres, count - 1)[:count].tolist())
        rows, is_refused = [], []
        for number in shortlist:
            choice, cosines = self._choices[number], (self._vectors[number] @ vector).tolist()
            rows.append(_of_a_value(key, choice, cosines, to_centres[number]))
            to_refused = max(cosines[choice.entries :], default=-1)
            is_refused.append(to_refused > max(cosines[: len(choice.said)]) + _NEARER_TO_REFUSED)
        values, idle = max(_FEWEST, min(len(self._choices), _MOST)), self._idle @ vector
        of_no_value = [
            1,
            log(values),
            vector @ self._name,
            log(len(key.split())),
            idle.max(),
        ]
        return Measures(
            [self._choices[number] for number in shortlist],
            np.array(rows, np.float32),
            np.array(of_no_value, np.float32),
            is_refused,
        )


def _of_a_value(key: str, choice: Choice, cosines: list[float], to_centre: float) -> list[float]:
    nearest = sorted(cosines[: choice.entries])[-_NEAREST_ENTRIES:]
    ratio = process.extract(key, choice.said, scorer=fuzz.ratio, limit=1)[0][1] / 100
    own_words = set(choice.said[0].split())
    return [
        cosines[0],
        max(cosines[: len(choice.said)]),
        sum(nearest) / len(nearest),
        to_centre,
        max(0, ratio - _CHANCE_SPELLING),
        len(own_words.intersection(key.split())) / max(1, len(own_words)),
        log(len(choice.said)),
        choice.value == DONTCARE,
    ]


def _vectors_of(choices: Sequence[Choice], encoder: MappedEncoder) -> list[Matrix]:
    """Give each choice the vectors of its said, suggested and refused phrases, in that order."""
    phrases = [[*choice.said, *choice.suggested, *sorted(choice.refused)] for choice in choices]
    matrix = _embedded(encoder, tuple(key for own in phrases for key in own))
    return np.split(matrix, np.cumsum([len(own) for own in phrases[:-1]], dtype=np.intp))


@lru_cache(4)  # Every slot asks for the same idle phrases.
def _embedded(encoder: MappedEncoder, keys: tuple[str, ...]) -> Matrix:
    if len(keys) < _WORTH_CACHING:
        return encoder.embed(keys)
    made_by = encoder.fingerprint, code_fingerprint(MappedEncoder, vectors)
    return cached_array("choices", (made_by, keys), lambda: encoder.embed(keys))
