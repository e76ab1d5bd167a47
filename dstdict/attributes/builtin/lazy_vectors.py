"""Vectors for terms that are still being added, made when they are first compared."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dstdict.vectors.space import Matrix


class LazyVectors:
    """`make` is given the rows that lack a vector, and returns a unit vector for each."""

    def __init__(self, make: Callable[[list[int]], Matrix]) -> None:
        self._make = make
        self._made: dict[int, Matrix] = {}

    def prepare(self, rows: list[int]) -> None:
        """Make many vectors in one go, which is several times as fast as one at a time."""
        if missing := sorted(set(rows) - self._made.keys()):
            self._made.update(zip(missing, self._make(missing), strict=True))

    def of(self, rows: ArrayLike) -> Matrix:
        listed = np.ravel(rows).tolist()
        self.prepare(listed)
        return np.array([self._made[row] for row in listed]).reshape(*np.shape(rows), -1)

    def cosines(self, rows: ArrayLike, others: ArrayLike) -> NDArray[np.float64]:
        return np.einsum("...i,...i->...", self.of(rows), self.of(others), dtype=float)
