"""A trained SME model in NumPy, and how well it predicts edges that it has not seen."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.sme.relations import ENTAILS, RELATIONS
from dstdict.attributes.sme.sampling import one_of
from dstdict.storage.bundles import Arrays
from dstdict.vectors.space import Matrix, Rows

_RIVALS = 19


@dataclass(frozen=True)
class Sme:
    terms: NDArray[np.floating[Any]]
    relations: Matrix
    interactions: Matrix
    bias: Matrix

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(*(arrays[field.name] for field in fields(cls)))

    def energies(self, relation: int, starts: Rows, ends: Rows) -> Matrix:
        """r · xᵀWy, in double precision so that no rounding depends on the batch."""
        matrix = np.tensordot(self.relations[relation].astype(float), self.interactions, 1)
        distinct, inverse = np.unique(starts, return_inverse=True)
        return np.einsum("ij,ij->i", (self.terms[distinct] @ matrix)[inverse], self.terms[ends])

    def scores(self, edges: Rows) -> Matrix:
        """These rank edges as the model does: its multiplier and offset are the same for all."""
        scores = (self.relations @ self.bias)[edges[:, 0]].astype(float)
        for relation in range(len(RELATIONS)):
            rows = np.flatnonzero(edges[:, 0] == relation)
            scores[rows] += self.energies(relation, *edges[rows, 1:].T)
        return scores


@dataclass(frozen=True)
class LinkPrediction:
    """How often a true edge beats itself with the end of another edge, and with a relation that
    it does not entail; and its mean reciprocal rank among 20 ends. A tie counts half."""

    beats_shuffled: float
    beats_other_relation: float
    reciprocal_rank: float


def predict_links(sme: Sme, edges: Rows) -> LinkPrediction:
    random = np.random.default_rng(0)
    true = sme.scores(edges)

    def wins(column: int, values: Rows) -> Matrix:
        false = edges.copy()
        false[:, column] = values
        return (np.sign(np.round(true - sme.scores(false), 6)) + 1) / 2

    shuffled = np.array([wins(2, random.permutation(edges[:, 2])) for _ in range(_RIVALS)])
    return LinkPrediction(
        float(shuffled.mean()),
        float(wins(0, one_of(~ENTAILS[edges[:, 0]], random)).mean()),
        float(np.mean(1 / (1 + (1 - shuffled).sum(axis=0)))),
    )
