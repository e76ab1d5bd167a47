"""Taking measures of triples, whatever a model's knowledge of words comes from."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.features.base import Measures
from dstdict.attributes.glossary import Entry
from dstdict.attributes.term_vectors import Cosines
from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.attributes.triples import Triple
from dstdict.errors import some_of
from dstdict.vectors.space import Rows

log = logging.getLogger(__name__)

_PAIRS_AT_ONCE = 8_192


@dataclass(frozen=True)
class Measured:
    """`measures[triple, side, name]`, where the sides are the two terms. They are zero for a
    triple with a word that is not `known`."""

    names: list[str]
    measures: Measures
    known: NDArray[np.bool_]

    def __getitem__(self, triples: NDArray[np.bool_]) -> "Measured":
        return Measured(self.names, self.measures[triples], self.known[triples])

    def of(self, names: Sequence[str]) -> Measures:
        return self.measures[:, :, [self.names.index(name) for name in names]]


class Measurer(ABC):
    """Measures how much a term has an attribute, in one way for each of `names`."""

    terms: Terms
    vectors: Cosines
    names: list[str]

    @abstractmethod
    def measure_pairs(self, pairs: Rows) -> Measures:
        """Return a row for each (term, attribute), and a column for each of `names`."""

    @abstractmethod
    def evidence(self, term: int, attribute: int) -> dict[str, str]:
        """Say what lies behind each measure, where there is more to say than the number."""

    @abstractmethod
    def entry(self, term: int) -> Entry:
        """Return the definitions and facts that can be shown for a term."""

    def rows(self, triples: Sequence[Triple]) -> Rows:
        row_of = {word: self.terms.row(word) for triple in triples for word in triple}
        rows = np.array([[row_of[word] for word in triple] for triple in triples], np.intp)
        if unknown := [word for word, row in row_of.items() if row == UNKNOWN]:
            message = "Unknown words, whose triples get zero features and the answer 0: %s."
            log.warning(message, some_of(unknown))
        return rows.reshape(-1, 3)

    def measure(self, rows: Rows) -> Measured:
        known = (rows != UNKNOWN).all(axis=1)
        measures = np.zeros((len(rows), 2, len(self.names)))
        if known.any():
            both_sides = rows[known][:, [0, 2, 1, 2]].reshape(-1, 2)
            pairs, inverse = np.unique(both_sides, axis=0, return_inverse=True)
            blocks = [
                self.measure_pairs(block)
                for block in np.split(pairs, range(_PAIRS_AT_ONCE, len(pairs), _PAIRS_AT_ONCE))
            ]
            measures[known] = np.vstack(blocks)[inverse.reshape(-1, 2)]
        return Measured(self.names, measures, known)
