"""Counting the turns for and against a phrase, as a rephrasing of one value.

    score = (support + k · prior) / (support + against + k)

`support` counts the turns in which the phrase comes with a change of goal to the value that nothing
else accounts for. `against` counts those after which the goal is not that value. A turn weighs as
much as its likeliest hypothesis with the phrase. `k` grows with the phrase's length, because a turn
has many long phrases, and some of them go with a value by chance.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import Pair, contains
from dstdict.tracking.services import is_in_play
from dstdict.tuning.learning.priors import Priors
from dstdict.tuning.learning.utterances import Utterance, overlap

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

_LEAST_DIALOGUES = (
    2  # Without a prior, one dialogue cannot show which of its words meant the value.
)
_PRIOR_TURNS, _PRIOR_TURNS_A_WORD = 1, 1  # `k` is 2 for one word, and 5 for four.
_MOST_REPEATS = 2  # for each change of goal; a restaurant's name is also said under one goal only


class Count(NamedTuple):
    score: float
    changes: float  # the weight of the changes of goal that the phrase would account for
    rows: list[int]  # their utterances


class Index:
    """Where each phrase is said, and which phrases come with an unexplained change of goal."""

    def __init__(self, utterances: Sequence[Utterance], dictionary: Dictionary) -> None:
        self.utterances, self.priors = utterances, Priors(dictionary)
        self.dialogues = np.array([u.dialogue for u in utterances], np.intp)
        self._turns = np.array([u.turn for u in utterances], np.intp)
        self._weights = np.array([u.weight for u in utterances])
        self._said: dict[str, list[int]] = defaultdict(list)
        self._wanted: dict[Pair, list[int]] = defaultdict(list)
        together: dict[tuple[str, Pair], list[int]] = defaultdict(list)
        for row, utterance in enumerate(utterances):
            for key in utterance.reading.spans:
                self._said[key].append(row)
            for slot, values in utterance.goal.items():
                for value in values:
                    self._wanted[slot, value].append(row)
            for slot, value in utterance.unexplained:
                if slot in dictionary.slots and value in (DONTCARE, *dictionary.slots[slot]):
                    for key in utterance.free_phrases():
                        together[key, (slot, value)].append(row)
        self.chance = cache(self.priors.chance)
        self.rows_with = cache(lambda key: np.array(self._said.get(key, ()), np.intp))
        self.is_wanted = cache(self._is_wanted)
        self.in_play = cache(lambda s: np.array([is_in_play(s, u.services) for u in utterances]))
        self.candidates = {
            claim: rows for claim, rows in together.items() if self.is_enough(*claim, rows)
        }

    def is_enough(self, key: str, pair: Pair, rows: list[int]) -> bool:
        dialogues = {self.utterances[row].dialogue for row in rows}
        return len(dialogues) >= _LEAST_DIALOGUES or bool(rows and self.chance(key, pair))

    def weight(self, rows: Rows | list[int]) -> float:
        """Sum the weights of the rows' turns. The rows are in order, so a turn's best is first."""
        turns, weights = self._turns[rows], self._weights[rows]
        return float(weights[:1].sum() + weights[1:][turns[1:] != turns[:-1]].sum())

    def _is_wanted(self, pair: Pair) -> Mask:
        """Mark the utterances after which the user's goal has this value."""
        mask = np.zeros(len(self.utterances), np.bool_)
        mask[self._wanted.get(pair, [])] = True
        return mask


class Tally:
    """The counts over some of the utterances, as phrases are learned one after another."""

    def __init__(self, index: Index, is_used: Mask) -> None:
        self._index, self._is_used = index, is_used
        self._learned: dict[int, list[tuple[str, Pair]]] = defaultdict(list)
        self._share = cache(
            lambda pair: float(index.is_wanted(pair)[is_used & index.in_play(pair[0])].mean())
        )

    def count(self, key: str, pair: Pair, least_score: float) -> Count | None:
        """Return the phrase's count, unless it has too few dialogues or scores too little."""
        index = self._index
        rows = [row for row in index.candidates[key, pair] if self._is_open(row, key, pair)]
        if not index.is_enough(key, pair, rows):
            return None
        changes, said = index.weight(rows), self.rows_with(key)
        said = said[index.in_play(pair[0])[said]]  # Talk of another service is no evidence.
        is_wanted = index.is_wanted(pair)[said]
        against = index.weight(said[~is_wanted])
        k = _PRIOR_TURNS + _PRIOR_TURNS_A_WORD * len(key.split())

        def score(support: float) -> float:
            return (support + k * index.chance(key, pair)) / (support + against + k)

        if score(changes * (1 + _MOST_REPEATS)) < least_score:  # Most phrases end here, cheaply.
            return None
        # A longer phrase that was learned for another value takes its turns out of the count.
        against = index.weight([r for r in said[~is_wanted].tolist() if not self._hides(r, key)])
        # Users repeat their goal. That supports the phrase, as far as it is more than chance.
        repeats = index.weight([r for r in said[is_wanted].tolist() if self._repeats(r, pair)])
        by_chance = (against + 1) * self._share(pair) / max(1 - self._share(pair), 1e-9)
        final = score(changes + min(_MOST_REPEATS * changes, max(0, repeats - by_chance)))
        return Count(final, changes, rows) if final >= least_score else None

    def learn(self, key: str, pair: Pair) -> None:
        for row in self.right_rows(key, pair).tolist():
            self._learned[row].append((key, pair))

    def rows_with(self, key: str) -> Rows:
        rows = self._index.rows_with(key)
        return rows[self._is_used[rows]]

    def right_rows(self, key: str, pair: Pair) -> Rows:
        rows = self.rows_with(key)
        return rows[self._index.is_wanted(pair)[rows]]

    def _is_open(self, row: int, key: str, pair: Pair) -> bool:
        """True if no learned phrase has explained this change, or has taken these words."""
        if row not in self._learned:
            return bool(self._is_used[row])
        spans = self._index.utterances[row].reading.spans
        return not any(p == pair or overlap(spans[key], spans[k]) for k, p in self._learned[row])

    def _hides(self, row: int, key: str) -> bool:
        return any(other != key and contains(other, key) for other, _ in self._learned.get(row, ()))

    def _repeats(self, row: int, pair: Pair) -> bool:
        utterance = self._index.utterances[row]
        is_named = pair in utterance.reading.mentions or pair in utterance.unexplained
        return not is_named and all(pair != other for _, other in self._learned.get(row, ()))
