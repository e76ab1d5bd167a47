"""A group measures how much a term has an attribute. A feature compares two terms' measures."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.bags import Bags
from dstdict.attributes.term_vectors import TermVectors
from dstdict.attributes.terms import Terms
from dstdict.storage.bundles import Arrays
from dstdict.vectors.space import Rows

Measures = NDArray[np.float64]


@dataclass(frozen=True)
class FeatureGroup(ABC):
    """`arrays` are what `gather` returned, and are all that a saved model keeps of a group."""

    letter: ClassVar[str]
    terms: Terms
    vectors: TermVectors
    arrays: Arrays

    @staticmethod
    @abstractmethod
    def gather(materials: Materials) -> Arrays: ...

    @property
    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def measure(self, pairs: Rows) -> Measures:
        """A row for each (term, attribute), and a column for each of `names`."""

    def evidence(self, term: int, attribute: int) -> list[str]:
        """What lies behind each measure, where there is more to say than the number."""
        return [""] * len(self.names)


class Expansion(FeatureGroup):
    """A term stands for itself and the words that a resource has on it. The best match counts."""

    @cached_property
    def bags(self) -> Bags:
        return Bags.from_arrays(self.arrays)

    def words_on(self, term: int) -> NDArray[np.int32]:
        return self.bags[term]

    def best_match(self, term: int, attribute: int) -> tuple[int, float]:
        words = np.unique(np.append(self.words_on(term), term))
        cosines = self.vectors.cosines(words, attribute)
        return int(words[cosines.argmax()]), float(cosines.max())

    def measure(self, pairs: Rows) -> Measures:
        return np.array([self.measure_one(*pair) for pair in pairs.tolist()])

    def measure_one(self, term: int, attribute: int) -> list[float]:
        return [self.best_match(term, attribute)[1]]

    def evidence(self, term: int, attribute: int) -> list[str]:
        word, _ = self.best_match(term, attribute)
        found = f"“{self.terms.roots[word]}”" if len(self.words_on(term)) else "no entry"
        return [found, *[""] * (len(self.names) - 1)]
