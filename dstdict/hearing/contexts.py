"""Where users say each slot's values, judged by the words on either side.

In a log where "serves" is mostly followed by a food, the unknown word of "serves eritrean" is
probably a food too. And "restaurant", which follows many a match, is probably no value itself.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from dstdict.hearing.matched_log import MatchedLog
from dstdict.logs.mining import Places

_PRIOR = 2  # A neighbour that was seen only this often counts for half.
_SAMPLE = 5_000  # So many places tell a share well enough, however large the log is.


class Contexts:
    def __init__(self, log: MatchedLog) -> None:
        self._log, self._mine = log, (mine := log.mine)
        size, numbers = len(mine.vocabulary), {slot: n for n, slot in enumerate(log.slots)}
        pairs = [(mark, numbers[m.slot]) for mark, found in log.mentions.items() for m in found]
        marks, slots = np.array(pairs, np.intp).reshape(-1, 2).T
        slots_of = sparse.csr_array((np.ones(len(pairs)), (marks, slots)), (size, len(numbers)))
        self._is_mark = np.bincount(marks, minlength=size) > 0
        places = np.flatnonzero(self._is_mark[mine.words])
        self.matches = int(mine.weights(places).sum())
        self.frequency = np.bincount(mine.words, mine.times[mine.line_at])
        # Each has a row for a word, with the share of its uses that stand before or after a slot.
        self._before, self._after = (
            sparse.diags_array((np.arange(size) > 0) / (self.frequency + _PRIOR))
            @ sparse.csr_array(
                (mine.weights(places), (mine.words[places + side], mine.words[places])),
                (size, size),
            )
            @ slots_of
            for side in (-1, 1)
        )
        matched_in = np.ones(len(places)), (mine.line_at[places], mine.words[places])
        self._slots_in = (sparse.csr_array(matched_in, (len(mine.times), size)) @ slots_of).sign()

    def likeness(self, places: Places, length: int) -> NDArray[np.float64]:
        """For each slot, from 0 to 1: how far a phrase stands where that slot's values do.

        An answer to a question about the slot counts in full. A line that names one of the slot's
        values elsewhere counts for nothing, as "town" does in "the north of town".
        """
        places, mine = _sample(places), self._mine
        lines, shape = mine.line_at[places], (len(places), len(self._log.slots))
        asked = np.flatnonzero(self._log.asked[lines] >= 0)
        answers = np.ones(len(asked)), (asked, self._log.asked[lines[asked]])
        before, after = (
            self._before[mine.words[places - 1]],
            self._after[mine.words[places + length]],
        )
        alike = before.maximum(after).maximum(sparse.csr_array(answers, shape))
        weights = mine.weights(places)
        return weights @ (alike - alike.multiply(self._slots_in[lines])) / weights.sum()

    def company(self, places: Places) -> NDArray[np.float64]:
        """For each slot: the share of a phrase's lines that have one of that slot's values too."""
        weights = self._mine.weights(places := _sample(places))
        return weights @ self._slots_in[self._mine.line_at[places]] / weights.sum()

    def beside_a_match(self, word: str) -> float:
        """Return the share of a word's uses that touch a match, as "food" does in "thai food"."""
        return float(self._touching[self._mine.number_of[word]])

    @cached_property
    def _touching(self) -> NDArray[np.float64]:
        return (self._before + self._after).sum(axis=1)


def _sample(places: Places) -> Places:
    return places[:: 1 + len(places) // _SAMPLE]
