"""Fitting a space to pairs of words, by one method or several in turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from dstdict.model.phrases import Pair
from dstdict.storage.schema import ANY_CASE, Schema, one_or_many
from dstdict.vectors.attract_repel import AttractRepelSettings, attract_repel
from dstdict.vectors.counterfitting import CounterFitSettings, Objective, TermCost
from dstdict.vectors.engines import engine_for
from dstdict.vectors.neighbours import canonical, nearest, no_pairs, without
from dstdict.vectors.retrofitting import retrofit
from dstdict.vectors.search import Search
from dstdict.vectors.space import Matrix, Rows, VectorSpace, unit_length

FitMethod = Annotated[Literal["counter-fit", "retrofit", "attract-repel"], ANY_CASE]

_ROWS_AT_ONCE = 16_384


class Methods(Schema):
    method: Annotated[tuple[FitMethod, ...], BeforeValidator(one_or_many)] = ("counter-fit",)
    attract_repel: AttractRepelSettings = Field(default_factory=AttractRepelSettings)
    map_unnamed: bool = False
    keep: float = Field(default=0, ge=0, le=10)


@dataclass(frozen=True)
class Fit:
    space: VectorSpace
    costs: dict[str, TermCost]


def fit_space(
    space: VectorSpace,
    *,
    synonyms: Iterable[Pair] = (),
    antonyms: Iterable[Pair] = (),
    siblings: Iterable[Sequence[str]] = (),
    settings: CounterFitSettings | None = None,
    methods: Methods | None = None,
    neighbours: Rows | None = None,
    device: str = "cpu",
    overwrite: bool = False,
) -> Fit:
    """Pull `synonyms` together; push `antonyms`, and the members of each of `siblings`, apart.

    Words that the space lacks are ignored. `neighbours` are the row pairs within ρ, if known.
    `overwrite` gives up the space's own matrix, which spares a copy of it.
    """
    settings, methods = settings or CounterFitSettings(), methods or Methods()
    needs_original = methods.map_unnamed or methods.keep
    matrix = unit_length(space.matrix, in_place=overwrite and not needs_original)
    has_vector = np.any(matrix, axis=1)
    index = space.index
    if not has_vector.all():
        index = {word: row for word, row in index.items() if has_vector[row]}
    rivals = [_rival_pairs(matrix, index, group, settings.max_rivals) for group in siblings]
    repelled = canonical(np.concatenate([_row_pairs(index, antonyms), *rivals]))
    attracted = without(canonical(_row_pairs(index, synonyms)), repelled)
    named = np.unique(np.concatenate([repelled, attracted]))
    engine = engine_for(device, len(named) * matrix.size)
    if not settings.k3 or "counter-fit" not in methods.method:
        neighbours = no_pairs()
    elif neighbours is None:
        neighbours = Search(matrix, settings.rho, len(named), engine).reachable(named)
    else:
        neighbours = _connected_to(named, neighbours, len(matrix))
    preserved = without(neighbours, repelled)

    objective = Objective(matrix, (repelled, attracted, preserved), settings)
    for method in methods.method:
        if method == "counter-fit":
            objective.descend(matrix, engine)
        elif method == "retrofit":
            matrix = retrofit(matrix, attracted)
        else:
            matrix = attract_repel(matrix, attracted, repelled, methods.attract_repel)
    if methods.map_unnamed:
        _map_unnamed(space.matrix, matrix, named)
    if methods.keep:
        matrix = unit_length(matrix + methods.keep * unit_length(space.matrix), in_place=True)
    return Fit(space.with_matrix(matrix), objective.costs(matrix))


def row_of(index: dict[str, int], word: str) -> int:
    """Of a constraint's word, or -1. Files differ in case, and in `_` for a space."""
    if word in index:
        return index[word]
    word = word.lower()
    return index.get(word.replace("_", " "), index.get(word.replace(" ", "_"), -1))


def _row_pairs(index: dict[str, int], pairs: Iterable[Pair]) -> Rows:
    rows = np.array([row_of(index, w) for pair in pairs for w in pair], np.intp).reshape(-1, 2)
    return rows[rows.min(axis=1) >= 0]


def _rival_pairs(matrix: Matrix, index: dict[str, int], group: Sequence[str], limit: int) -> Rows:
    """A value repels only its nearest siblings, which bounds a slot's n² pairs."""
    rows = np.array(sorted({index[word] for word in group if word in index}), np.intp)
    closest, _ = nearest(matrix[rows], matrix[rows], limit + 1)
    return np.column_stack([np.repeat(rows, closest.shape[1]), rows[closest].ravel()])


def _connected_to(seeds: Rows, pairs: Rows, size: int) -> Rows:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(pairs), bool), pairs.T), shape=(size, size))
    _, component = connected_components(graph, directed=False)
    return pairs[np.isin(component[pairs[:, 0]], component[seeds])]


def _map_unnamed(original: Matrix, fitted: Matrix, named: Rows) -> None:
    """Post-specialisation (Vulić et al., 2018), in place: learn how the named words moved, by
    ridge regression, and move the others alike."""
    before = unit_length(original[named])
    gram = before.T @ before + np.eye(before.shape[1], dtype=np.float32)
    shift = np.linalg.solve(gram, before.T @ (fitted[named] - before))
    unnamed = np.setdiff1d(np.arange(len(fitted)), named)
    for rows in np.array_split(unnamed, 1 + len(unnamed) // _ROWS_AT_ONCE):
        vectors = unit_length(original[rows])
        fitted[rows] = unit_length(vectors + vectors @ shift)
