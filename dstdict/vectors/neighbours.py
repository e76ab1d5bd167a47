"""Pairs of rows, their cosines, and each query's nearest rows."""

import numpy as np

from dstdict.vectors.space import Matrix, Rows

_COSINES_AT_ONCE = 2**24
_SAMPLED = 16
_WORTH_SAMPLING = 1_000  # cosines in a row


def no_pairs() -> Rows:
    return np.empty((0, 2), np.intp)


def canonical(pairs: Rows) -> Rows:
    """Unordered pairs, sorted, each once, and none of a row with itself."""
    return _from_codes(np.unique(pair_codes(pairs[pairs[:, 0] != pairs[:, 1]])))


def without(pairs: Rows, unwanted: Rows) -> Rows:
    return pairs[~np.isin(pair_codes(pairs), pair_codes(unwanted))]


def pair_codes(pairs: Rows) -> Rows:
    return pairs.min(axis=1) << 32 | pairs.max(axis=1)


def _from_codes(codes: Rows) -> Rows:
    return np.column_stack([codes >> 32, codes & 0xFFFFFFFF])


def nearest(queries: Matrix, matrix: Matrix, count: int) -> tuple[Rows, Matrix]:
    """For each query, its `count` nearest rows, nearest first, and their cosines."""
    count = min(count, len(matrix))
    rows = np.empty((len(queries), count), np.intp)
    cosines = np.empty((len(queries), count), np.float32)
    step = max(1, _COSINES_AT_ONCE // max(1, len(matrix)))
    for i in range(0, len(queries) if count else 0, step):
        block = queries[i : i + step] @ matrix.T
        best = np.sort(_largest(block, count), axis=1)
        order = np.argsort(-np.take_along_axis(block, best, axis=1), axis=1, kind="stable")
        rows[i : i + step] = np.take_along_axis(best, order, axis=1)
        cosines[i : i + step] = np.take_along_axis(block, rows[i : i + step], axis=1)
    return rows, cosines


def _largest(block: Matrix, count: int) -> Rows:
    """The places of each row's `count` largest."""
    if block.shape[1] < max(_WORTH_SAMPLING, _SAMPLED * count):
        return np.argpartition(block, -count, axis=1)[:, -count:]
    return np.array([_largest_of_long_row(row, count) for row in block])


def _largest_of_long_row(row: Matrix, count: int) -> Rows:
    """A sample's `count`th largest rules out most of the row at once."""
    places = np.flatnonzero(row >= np.partition(row[::_SAMPLED], -count)[-count])
    return places[np.argpartition(row[places], -count)[-count:]]


def pair_cosines(matrix: Matrix, pairs: Rows) -> Matrix:
    cosines = np.empty(len(pairs), np.float32)
    step = 256  # small enough that the gathered rows stay in the processor's cache
    for i in range(0, len(pairs), step):
        first, second = pairs[i : i + step].T
        np.einsum("ij,ij->i", matrix[first], matrix[second], out=cosines[i : i + step])
    return cosines
