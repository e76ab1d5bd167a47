"""All that a model knows of words, and the measures that it takes of triples."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.features import GROUPS
from dstdict.attributes.features.base import Measures
from dstdict.attributes.materials import Materials
from dstdict.attributes.settings import GroupName
from dstdict.attributes.term_vectors import TermVectors
from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.attributes.triples import Triple
from dstdict.errors import some_of
from dstdict.storage.bundles import Arrays, prefixed, under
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


class Knowledge:
    def __init__(self, groups: Sequence[GroupName], arrays: Arrays) -> None:
        self.arrays = arrays
        self.terms = Terms.from_arrays(under("terms", arrays))
        self.vectors = TermVectors(arrays["vectors"])
        self.groups = {
            name: GROUPS[name](self.terms, self.vectors, under(name, arrays)) for name in groups
        }
        self.names = [name for group in self.groups.values() for name in group.names]

    @classmethod
    def gather(cls, materials: Materials) -> Self:
        recipe = materials.recipe
        materials.check(recipe.groups)
        arrays = prefixed("terms", materials.terms.to_arrays())
        arrays["vectors"] = TermVectors.of(materials.vectors(recipe.vectors)).levels
        # The slow ones last, so that a fault in a file shows early.
        for name in sorted(recipe.groups, key=("similarity", "sme").__contains__):
            arrays |= prefixed(name, GROUPS[name].gather(materials))
        return cls(recipe.groups, arrays)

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
                np.hstack([group.measure(block) for group in self.groups.values()])
                for block in np.split(pairs, range(_PAIRS_AT_ONCE, len(pairs), _PAIRS_AT_ONCE))
            ]
            measures[known] = np.vstack(blocks)[inverse.reshape(-1, 2)]
        return Measured(self.names, measures, known)

    def evidence(self, term: int, attribute: int) -> dict[str, str]:
        found = (e for group in self.groups.values() for e in group.evidence(term, attribute))
        return dict(zip(self.names, found, strict=True))
