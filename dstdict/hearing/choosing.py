"""Choosing the phrases that matter, so that each word of the log counts for one phrase only.

The phrase that explains most takes its words first. Once "inexpensive" has, nothing is left for
"inexpensive restaurant". A fragment gives way to its whole phrase: "phone" to "phone number".
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from dstdict.logs.mining import Mine, Places
from dstdict.model.phrases import parts_of

_FRAGMENT = 0.8  # A phrase is a fragment if this share of its uses lie within a longer one,
_BOUND = 0.5  # whose other words are there in this share of theirs. "lights" of any room is not.


class Chosen(NamedTuple):
    key: str
    places: Places
    usefulness: float


class Chooser:
    def __init__(
        self, mine: Mine, places: Mapping[str, Places], is_minor: Callable[[str], bool]
    ) -> None:
        """`places` has every candidate. A word that `is_minor`, such as "of", binds to anything."""
        self._mine, self._places, self._is_minor = mine, places, is_minor
        self._is_taken = np.zeros(len(mine.words), bool)
        self._wholes = defaultdict(list)
        for key in sorted(places, key=lambda key: -len(key.split())):
            for part in set(parts_of(key)) - {key}:
                self._wholes[part].append(key)

    def silence(self, keys: Iterable[str]) -> None:
        """Take these phrases' words, so that neither they nor their fragments are chosen."""
        for key in keys:
            self._take(key, self._mine.places(key))

    def choose(
        self, worths: Mapping[str, float], may_replace: Callable[[str, str], bool]
    ) -> Iterator[Chosen]:
        """Yield phrases by their worth times their count. `may_replace` takes (whole, fragment)."""
        # Counts only fall as words are taken, so a phrase wins if it is still first when recounted.
        queue = [(-np.inf, len(key.split()), key) for key in worths]
        heapq.heapify(queue)
        while queue:
            before, length, key = heapq.heappop(queue)
            if not len(places := self._free(key)):
                continue
            if (now := -worths[key] * self._mine.count(places)) == before:
                wholes = (whole for whole in self._wholes[key] if may_replace(whole, key))
                chosen = next((w for w in wholes if self._is_fragment(key, places, w)), key)
                self._take(chosen, places := self._free(chosen))
                yield Chosen(
                    chosen, places, worths.get(chosen, worths[key]) * self._mine.count(places)
                )
            heapq.heappush(queue, (now, length, key))

    def _is_fragment(self, key: str, places: Places, whole: str) -> bool:
        count = self._mine.count(self._free(whole))
        others = [w for w in whole.split() if w not in key.split() and not self._is_minor(w)]
        return count >= max(2, _FRAGMENT * self._mine.count(places)) and all(
            count >= _BOUND * self._mine.count(self._mine.places(word)) for word in others
        )

    def _free(self, key: str) -> Places:
        places = self._places[key]
        for offset in range(len(key.split())):
            places = places[~self._is_taken[places + offset]]
        return places

    def _take(self, key: str, places: Places) -> None:
        for offset in range(len(key.split())):
            self._is_taken[places + offset] = True
