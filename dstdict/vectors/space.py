"""One float32 matrix with a word index."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dstdict.model.phrases import phrase_key

Matrix = NDArray[np.float32]
Rows = NDArray[np.intp]


def unit_length(matrix: Matrix, *, in_place: bool = False) -> Matrix:
    """Rows scaled to length one. A zero row, which stands for "no vector", stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64))
    divisors = np.where(lengths > 0, lengths, 1).astype(np.float32)[:, None]
    return np.divide(matrix, divisors, out=matrix if in_place else None)


def principal_axes(matrix: Matrix) -> Matrix:
    """Columns, the strongest first. Nothing is centred, so that projecting keeps cosines."""
    _, axes = np.linalg.eigh((matrix.T @ matrix).astype(np.float64))
    return axes[:, ::-1].astype(np.float32)


class VectorSpace:
    """Words or phrases, and their vectors, row for row."""

    is_fitted = False  # A safetensors file records it, so that fitting it again can warn.

    def __init__(self, words: Iterable[str], matrix: ArrayLike) -> None:
        self.words = list(words)
        self.matrix: Matrix = np.asarray(matrix, dtype=np.float32)
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words):
            raise ValueError(f"{len(self.words)} words, but a matrix of shape {self.matrix.shape}")
        self.index = {word: row for row, word in enumerate(self.words)}
        if len(self.index) < len(self.words):
            repeated = next(w for row, w in enumerate(self.words) if self.index[w] != row)
            raise ValueError(f"'{repeated}' is listed twice")

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, phrase: str) -> bool:
        return self.row(phrase) is not None

    def __repr__(self) -> str:
        return f"VectorSpace({len(self):,} words, {self.matrix.shape[1]} dimensions)"

    @cached_property
    def _rows_by_key(self) -> dict[str, int]:
        # Backwards, so that the first, and so the most frequent, spelling wins.
        return {phrase_key(self.words[row]): row for row in reversed(range(len(self)))}

    def row(self, phrase: str) -> int | None:
        """The row of this spelling or, failing that, of the same phrase spelt otherwise."""
        if (row := self.index.get(phrase)) is not None:
            return row
        return self._rows_by_key.get(phrase_key(phrase))

    def has_own_vector(self, phrase: str) -> bool:
        """`art gallery` has none in a web crawl's `art-gallery`: such tokens are mostly links."""
        row = self.row(phrase)
        return row is not None and ("-" in phrase or "-" not in self.words[row])

    def embed(self, phrases: Sequence[str]) -> Matrix:
        """Unit vectors. A phrase that has none is the mean of its words, or zero if one lacks."""
        vectors = np.zeros((len(phrases), self.matrix.shape[1]), np.float32)
        for vector, phrase in zip(vectors, phrases, strict=True):
            parts = phrase_key(phrase).split()
            if self.has_own_vector(phrase) or not all(part in self for part in parts):
                parts = [phrase]
            rows = [row for part in parts if (row := self.row(part)) is not None]
            if len(rows) == len(parts):
                vector += unit_length(self.matrix[rows]).sum(axis=0)
        return unit_length(vectors)

    def with_matrix(self, matrix: Matrix) -> "VectorSpace":
        """Other vectors for the same words, whose index is shared."""
        space = copy(self)
        space.matrix = matrix
        return space

    def subset(self, rows: Sequence[int]) -> "VectorSpace":
        return VectorSpace((self.words[row] for row in rows), self.matrix[list(rows)])

    def extended(self, words: Sequence[str], matrix: Matrix) -> "VectorSpace":
        return VectorSpace([*self.words, *words], np.concatenate([self.matrix, matrix]))
