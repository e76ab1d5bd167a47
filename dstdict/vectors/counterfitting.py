"""Counter-fitting (Mrkšić et al., 2016, section 3).

With d the cosine distance and τ(x) = max(0, x), the cost is

    k1 Σ τ(δ − d'(u, w))        over antonyms                       (antonym repel)
  + k2 Σ τ(d'(u, w) − γ)        over synonyms                       (synonym attract)
  + k3 Σ τ(d'(u, w) − d(u, w))  over pairs that began within ρ      (vector space preservation)

As in the authors' tool, steps are full-batch, a word moves by the mean gradient of its pairs
that violate their margin, and vectors return to unit length after each step. A pair that is an
antonym counts as nothing else. We depart in two ways: words that no chain of pairs connects
to a constraint stay where they are, and a value repels only its `max_rivals` nearest siblings.
"""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from dstdict.progress import track
from dstdict.storage.schema import Schema
from dstdict.vectors.engines import Engine
from dstdict.vectors.neighbours import pair_cosines
from dstdict.vectors.space import Matrix, Rows

TERMS = ("antonym_repel", "synonym_attract", "space_preservation")

# A preserved pair at its original distance counts as violating; rounding must not decide that.
_TIE = 1e-6


class CounterFitSettings(Schema):
    """The defaults are the paper's."""

    delta: float = Field(default=1.0, ge=0, le=2)
    gamma: float = Field(default=0.0, ge=0, le=2)
    rho: float = Field(default=0.2, ge=0, le=0.6)
    k1: float = Field(default=0.1, ge=0, le=10)
    k2: float = Field(default=0.1, ge=0, le=10)
    k3: float = Field(default=0.1, ge=0, le=10)
    steps: int = Field(default=20, ge=0, le=10_000)
    max_rivals: int = Field(default=100, ge=1)


@dataclass(frozen=True)
class TermCost:
    """A term's unweighted cost, to which each pair adds in both directions, as in the paper."""

    pairs: int
    before: float
    after: float


class Objective:
    """All three terms in one form: a pair's cost is τ(pull × (goal − cosine))."""

    def __init__(
        self, matrix: Matrix, terms: tuple[Rows, Rows, Rows], settings: CounterFitSettings
    ) -> None:
        self.pairs, self.settings = np.concatenate(terms), settings
        self.term = np.repeat(np.arange(3), [len(rows) for rows in terms])
        self.original = pair_cosines(matrix, self.pairs)
        self.pull = self._by_term(-1, 1, 1)
        goals = self._by_term(1 - settings.delta, 1 - settings.gamma, 0)
        self.goal = np.where(self.term == 2, self.original, goals)

    def _by_term(self, *values: float) -> Matrix:
        return np.array(values, np.float32)[self.term]

    def descend(self, matrix: Matrix, engine: Engine) -> None:
        """Take the steps in place, on the rows that belong to some pair."""
        moving, inverse = np.unique(self.pairs, return_inverse=True)
        pairs, vectors = inverse.reshape(-1, 2), engine.put(matrix[moving])
        rate = self.pull * self._by_term(self.settings.k1, self.settings.k2, self.settings.k3)
        tolerance = self._by_term(0, 0, -_TIE)
        for _ in track(range(self.settings.steps), "Counter-fitting steps"):
            cosines = engine.cosines(vectors, pairs)
            violating = self.pull * (self.goal - cosines) > tolerance
            step = _step(len(moving), pairs[violating], cosines[violating], rate[violating])
            vectors = engine.mix(vectors, *step)
        matrix[moving] = engine.get(vectors)

    def costs(self, fitted: Matrix) -> dict[str, TermCost]:
        before, after = (
            2 * np.bincount(self.term, np.maximum(0, self.pull * (self.goal - cosines)), 3)
            for cosines in (self.original, pair_cosines(fitted, self.pairs))
        )
        counts = np.bincount(self.term, minlength=3)
        return {
            name: TermCost(int(counts[i]), float(before[i]), float(after[i]))
            for i, name in enumerate(TERMS)
        }


def _step(size: int, pairs: Rows, cosines: Matrix, rates: Matrix) -> tuple[Rows, Rows, Matrix]:
    """u ← u + mean of rate × (w − cos(u, w) u), for every word, as one sparse matrix."""
    word, other = np.concatenate([pairs, pairs[:, ::-1]]).T
    share = np.tile(rates, 2) / np.bincount(word, minlength=size)[word]
    own = 1 - np.bincount(word, share * np.tile(cosines, 2), size)
    diagonal = np.arange(size)
    weights = np.concatenate([share, own]).astype(np.float32)
    return np.concatenate([word, diagonal]), np.concatenate([other, diagonal]), weights
