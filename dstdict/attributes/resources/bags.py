"""For each term, the terms that some resource mentions with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.lexicon.frequency import zipf
from dstdict.model.phrases import tokens
from dstdict.storage.bundles import Arrays

_TOO_COMMON = 6.0  # Zipf frequency, as in the authors' code


@dataclass(frozen=True)
class Bags:
    """Term `i` has `members[starts[i]:starts[i + 1]]`."""

    starts: NDArray[np.int64]
    members: NDArray[np.int32]

    @classmethod
    def of(cls, bags: Mapping[int, Iterable[int]], size: int) -> Self:
        """Each member once, in the order given."""
        lists = [[*dict.fromkeys(bags.get(row, ()))] for row in range(size)]
        members = np.array([member for bag in lists for member in bag], np.int32)
        return cls(np.cumsum([0, *map(len, lists)]), members)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["starts"], arrays["members"])

    def __getitem__(self, row: int) -> NDArray[np.int32]:
        return self.members[self.starts[row] : self.starts[row + 1]]


def content_words(text: str, terms: Terms) -> list[int]:
    rows = (terms.row(word) for word in tokens(text) if zipf(word, "en") < _TOO_COMMON)
    return [row for row in rows if row != UNKNOWN]
