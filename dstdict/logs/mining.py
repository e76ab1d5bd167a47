"""Counting the phrases of a log, for `gaps` and for `build --utterances`.

The whole log is one array of word numbers, so a million lines are counted in a few sorts. A place
is an index into that array.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from dstdict.model.masking import PLACEHOLDER, masked
from dstdict.model.phrases import tokens

Places = NDArray[np.intp]

# No phrase runs over a word that starts with this. Alone it is a pause, and with a name after it,
# it stands for something that is already known.
MARK = "\0"
LONGEST_PHRASE = 4  # words; a longer run is a sentence, which will not be said again
_LONGEST_EXAMPLE = 200  # characters; an example is stored in the dictionary
_LARGE_LOG = 2_000  # lines; in a larger log, a run of several words that occurs once is noise
_PAUSE = re.compile(rf"[.,;:!?…]+(?:\s|$)|[()\0]|{PLACEHOLDER.pattern}")


def words_of(text: str) -> list[str]:
    """Split a text into words, with a `MARK` for each pause and each personal detail."""
    first, *others = _PAUSE.split(masked(text))
    words = tokens(first)
    for clause in others:
        words += (MARK, *tokens(clause))
    return words


class Mine:
    def __init__(
        self, texts: Sequence[str], times: Sequence[int], lines: Iterable[Sequence[str]]
    ) -> None:
        """Each of `texts` was said so many `times`, and has the words that `lines` yields."""
        self._texts, self.times = texts, np.array(times, np.int32)
        numbers: dict[str, int] = defaultdict(count().__next__)
        stream, lengths = array("i", [numbers[MARK]] * LONGEST_PHRASE), array("i")
        for words in lines:
            stream.extend(map(numbers.__getitem__, words))
            stream.append(0)
            lengths.append(len(words) + 1)
        stream.extend([0] * LONGEST_PHRASE)  # Every word now has neighbours on both sides.
        self.number_of, self.vocabulary = dict(numbers), list(numbers)
        self.words = np.frombuffer(stream, np.int32)
        self.line_at = np.pad(np.arange(len(texts), dtype=np.int32).repeat(lengths), LONGEST_PHRASE)

    def places(self, key: str) -> Places:
        """List the places where a phrase starts, in order."""
        numbers = [self.number_of.get(word, -1) for word in key.split()]
        if not numbers or -1 in numbers:
            return np.empty(0, np.intp)
        order, ends = self._index
        offset, rarest = min(enumerate(numbers), key=lambda n: ends[n[1] + 1] - ends[n[1]])
        places = order[ends[rarest] : ends[rarest + 1]].astype(np.intp) - offset
        for offset, number in enumerate(numbers):
            places = places[self.words.take(places + offset, mode="clip") == number]
        return places

    def weights(self, places: Places) -> NDArray[np.int32]:
        """Say how often the line of each place was said."""
        return self.times[self.line_at[places]]

    def count(self, places: Places) -> int:
        """Count the utterances that hold at least one of these places."""
        lines = self.line_at[places]
        return int(self.times[lines[np.diff(lines, prepend=-1) != 0]].sum())

    def utterance(self, places: Places) -> str:
        """Return the commonest utterance that holds one of these places, masked."""
        line = self.line_at[places[self.weights(places).argmax()]]
        return " ".join(masked(self._texts[line]).split())

    def example(self, places: Places) -> str:
        return self.utterance(places)[:_LONGEST_EXAMPLE]

    def commonest(
        self, most: int, may_start: Callable[[str], bool], may_end: Callable[[str], bool]
    ) -> list[str]:
        """List the commonest phrases whose first and last words pass these tests."""
        is_word = np.array([not word.startswith(MARK) for word in self.vocabulary])
        starts, ends = (
            np.array([ok and test(word) for ok, word in zip(is_word, self.vocabulary, strict=True)])
            for test in (may_start, may_end)
        )
        places = np.flatnonzero(starts[self.words])
        runs, found = np.zeros(len(places), np.int64), list[tuple[float, int, int]]()
        least = 2 if len(self.times) > _LARGE_LOG else 1
        for length in range(1, LONGEST_PHRASE + 1):
            # A run is numbered by the run before it and its last word, as in a trie.
            last = self.words[places + length - 1]
            _, firsts, runs = np.unique(runs * len(is_word) + last, True, True)
            counts = np.bincount(runs, self.weights(places), len(firsts))
            is_kept = ends[last[firsts]] & (counts >= (least if length > 1 else 1))
            kept = np.flatnonzero(is_kept)
            kept = kept[np.argsort(-counts[kept], kind="stable")[:most]]
            found += [(-counts[run], length, places[firsts[run]]) for run in kept.tolist()]
            goes_on = (counts[runs] >= least) & is_word[self.words[places + length]]
            places, runs = places[goes_on], runs[goes_on]
        return [
            " ".join(self.vocabulary[number] for number in self.words[place : place + length])
            for _, length, place in sorted(found)[:most]
        ]

    @cached_property
    def _index(self) -> tuple[NDArray[np.int32], list[int]]:
        """All places, sorted by their word, and where each word's places end in that order."""
        order = np.argsort(self.words, kind="stable").astype(np.int32)
        return order, [0, *np.bincount(self.words).cumsum().tolist()]
