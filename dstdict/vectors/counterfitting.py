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

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import Field

from dstdict.schema import Schema
from dstdict.vectors.neighbours import (
    canonical,
    nearest,
    no_pairs,
    pair_cosines,
    pairs_reachable,
    without,
)
from dstdict.vectors.space import Matrix, Rows, VectorSpace, unit_length

Pair = tuple[str, str]
TERMS = ("antonym_repel", "synonym_attract", "space_preservation")

# A preserved pair at its original distance counts as violating; rounding must not decide that.
_TIE = 1e-6


class FitSettings(Schema):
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
    """A term's unweighted cost. Each pair counts in both directions, as in the paper."""

    pairs: int
    before: float
    after: float


@dataclass(frozen=True)
class Fit:
    space: VectorSpace
    costs: dict[str, TermCost]


def counter_fit(
    space: VectorSpace,
    *,
    synonyms: Iterable[Pair] = (),
    antonyms: Iterable[Pair] = (),
    siblings: Iterable[Sequence[str]] = (),
    settings: FitSettings | None = None,
    neighbours: Rows | None = None,
) -> Fit:
    """Pull `synonyms` together; push `antonyms`, and the members of each of `siblings`, apart.

    Words that the space lacks are ignored. `neighbours` are the row pairs within ρ, if known.
    """
    settings = settings or FitSettings()
    matrix = unit_length(space.matrix)
    has_vector = np.any(matrix, axis=1).tolist()
    index = {word: row for word, row in space.index.items() if has_vector[row]}
    rivals = [_rival_pairs(matrix, index, group, settings.max_rivals) for group in siblings]
    repelled = canonical(np.concatenate([_row_pairs(index, antonyms), *rivals]))
    attracted = without(canonical(_row_pairs(index, synonyms)), repelled)
    seeds = np.unique(np.concatenate([repelled, attracted]))
    if not settings.k3:
        neighbours = no_pairs()
    elif neighbours is None:
        neighbours = pairs_reachable(matrix, seeds, settings.rho)
    preserved = without(_connected_to(seeds, neighbours, len(matrix)), repelled)
    costs = _descend(matrix, (repelled, attracted, preserved), settings)
    return Fit(VectorSpace(space.words, matrix), costs)


def _row_pairs(index: dict[str, int], pairs: Iterable[Pair]) -> Rows:
    def row(word: str) -> int:
        if word in index:
            return index[word]
        word = word.lower()
        return index.get(word.replace("_", " "), index.get(word.replace(" ", "_"), -1))

    rows = np.array([row(word) for pair in pairs for word in pair], np.intp).reshape(-1, 2)
    return rows[rows.min(axis=1) >= 0]


def _rival_pairs(matrix: Matrix, index: dict[str, int], group: Sequence[str], limit: int) -> Rows:
    rows = np.array(sorted({index[word] for word in group if word in index}), np.intp)
    closest, _ = nearest(matrix[rows], matrix[rows], limit + 1)
    return np.column_stack([np.repeat(rows, closest.shape[1]), rows[closest].ravel()])


def _connected_to(seeds: Rows, pairs: Rows, size: int) -> Rows:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(pairs), bool), pairs.T), shape=(size, size))
    _, component = connected_components(graph, directed=False)
    return pairs[np.isin(component[pairs[:, 0]], component[seeds])]


def _descend(
    matrix: Matrix, terms: tuple[Rows, Rows, Rows], settings: FitSettings
) -> dict[str, TermCost]:
    """Take the steps in place, on the rows that belong to some pair."""
    moving, inverse = np.unique(np.concatenate(terms), return_inverse=True)
    pairs, vectors = inverse.reshape(-1, 2), matrix[moving]
    term = np.repeat(np.arange(3), [len(rows) for rows in terms])

    original = cosines = pair_cosines(vectors, pairs)
    # All three terms in one form: a pair's cost is τ(pull × (goal − cosine)).
    pull = np.array([-1, 1, 1], np.float32)[term]
    goal = np.choose(term, [1 - settings.delta, 1 - settings.gamma, original]).astype(np.float32)
    rate = pull * np.array([settings.k1, settings.k2, settings.k3], np.float32)[term]
    tolerance = np.array([0, 0, -_TIE], np.float32)[term]

    for _ in range(settings.steps):
        violating = pull * (goal - cosines) > tolerance
        vectors = _step(vectors, pairs[violating], cosines[violating], rate[violating])
        cosines = pair_cosines(vectors, pairs)
    matrix[moving] = vectors

    before, after = (
        2 * np.bincount(term, np.maximum(0, pull * (goal - c)), 3) for c in (original, cosines)
    )
    return {
        name: TermCost(2 * len(terms[i]), float(before[i]), float(after[i]))
        for i, name in enumerate(TERMS)
    }


def _step(vectors: Matrix, pairs: Rows, cosines: Matrix, rates: Matrix) -> Matrix:
    """u ← u + mean of rate × (w − cos(u, w) u), for every word in one sparse product."""
    from scipy.sparse import csr_array

    size = len(vectors)
    word, other = np.concatenate([pairs, pairs[:, ::-1]]).T
    share = np.tile(rates, 2) / np.bincount(word, minlength=size)[word]
    own = 1 - np.bincount(word, share * np.tile(cosines, 2), size)
    diagonal = np.arange(size)
    weights = csr_array(
        (
            np.concatenate([share, own]).astype(np.float32),
            (np.concatenate([word, diagonal]), np.concatenate([other, diagonal])),
        ),
        shape=(size, size),
    )
    return unit_length(weights @ vectors)
