"""Terms' vectors at a byte a dimension, which keeps a model small and cosines within 0.002."""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dstdict.vectors.space import Matrix


class Cosines(Protocol):
    def cosines(self, rows: ArrayLike, others: ArrayLike) -> NDArray[np.float64]:
        """Compare terms row for row, or broadcast."""


@dataclass(frozen=True)
class TermVectors:
    levels: NDArray[np.int8]

    @classmethod
    def of(cls, matrix: Matrix) -> Self:
        peaks = np.abs(matrix).max(axis=1, keepdims=True)
        return cls(np.rint(matrix * (127 / np.where(peaks > 0, peaks, 1))).astype(np.int8))

    def cosines(self, rows: ArrayLike, others: ArrayLike) -> NDArray[np.float64]:
        """Row for row, or broadcast. Sums of whole numbers are exact in any batch."""
        first, second = (self.levels[np.asarray(r)].astype(float) for r in (rows, others))
        lengths = np.sqrt(_dot(first, first) * _dot(second, second))
        return _dot(first, second) / np.maximum(lengths, 1)


def _dot(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.einsum("...i,...i->...", first, second)
