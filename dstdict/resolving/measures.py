"""How near an answer lies to each of a slot's values. The scorer weighs these measures."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from dstdict import vectors
from dstdict.resolving.choices import Choice
from dstdict.resolving.learned_map import MappedEncoder
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.vectors.space import Matrix, unit_length

OF_A_VALUE = ("own_words", "nearest_said", "nearest_entry", "centre", "spelling", "is_suggested")
OF_NO_VALUE = ("constant", "values", "slot_name", "length")

_SHORTLIST = 24  # Only the values with the nearest centres are measured, so a large slot is quick.
_MOST_COUNTED = 200  # The scorer was fitted on slots of up to about this many values.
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
    def __init__(self, slot_words: str, choices: list[Choice], encoder: MappedEncoder) -> None:
        self._choices, self._encoder = choices, encoder
        self._name = encoder.embed([slot_words])[0]
        self._vectors = [
            matrix
            for start in range(0, len(choices), _BLOCK)
            for matrix in _vectors_of(choices[start : start + _BLOCK], encoder)
        ]
        pairs = zip(choices, self._vectors, strict=True)
        self._centres = unit_length(np.array([m[: len(c.said)].mean(axis=0) for c, m in pairs]))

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
            said, entries = len(choice.said), len(choice.said) + len(choice.suggested)
            nearest = max(cosines[:said])
            ratio = process.extract(key, choice.said, scorer=fuzz.ratio, limit=1)[0][1] / 100
            spelling = max(0, ratio - _CHANCE_SPELLING)
            centre, is_suggested = to_centres[number], key in choice.suggested
            rows.append(
                [cosines[0], nearest, max(cosines[:entries]), centre, spelling, is_suggested]
            )
            is_refused.append(max(cosines[entries:], default=-1) > nearest + _NEARER_TO_REFUSED)
        values = min(len(self._choices), _MOST_COUNTED)
        of_no_value = [1, log(values), vector @ self._name, log(len(key.split()))]
        return Measures(
            [self._choices[number] for number in shortlist],
            np.array(rows, np.float32),
            np.array(of_no_value, np.float32),
            is_refused,
        )


def _vectors_of(choices: Sequence[Choice], encoder: MappedEncoder) -> list[Matrix]:
    """Give each choice the vectors of its said, suggested and refused phrases, in that order."""
    phrases = [[*choice.said, *choice.suggested, *sorted(choice.refused)] for choice in choices]
    keys = [key for own in phrases for key in own]
    if len(keys) < _WORTH_CACHING:
        matrix = encoder.embed(keys)
    else:
        made_by = encoder.fingerprint, code_fingerprint(MappedEncoder, vectors)
        matrix = cached_array("choices", (made_by, keys), lambda: encoder.embed(keys))
    return np.split(matrix, np.cumsum([len(own) for own in phrases[:-1]], dtype=np.intp))
