"""Retrofitting (Faruqui et al., 2015).

Each word settles halfway between where it began and the mean of its neighbours in a lexicon:
their α = 1 and β = 1 / degree. We update all words at once, where they go word by word; both
converge on the same point.
"""

import numpy as np

from dstdict.vectors.neighbours import canonical
from dstdict.vectors.space import Matrix, Rows, unit_length

_ITERATIONS = 10


def retrofit(matrix: Matrix, pairs: Rows) -> Matrix:
    """Unit vectors. A zero row takes its neighbours' mean, and stays zero if it has none."""
    from scipy.sparse import csr_array

    fitted = unit_length(matrix)
    moving, inverse = np.unique(canonical(pairs), return_inverse=True)
    links = inverse.reshape(-1, 2)
    word, other = np.concatenate([links, links[:, ::-1]]).T
    shares = (1 / np.bincount(word)[word]).astype(np.float32)
    mean_of_neighbours = csr_array((shares, (word, other)), shape=(len(moving), len(moving)))
    original = vectors = fitted[moving]
    for _ in range(_ITERATIONS):
        vectors = (original + mean_of_neighbours @ vectors) / 2
    fitted[moving] = unit_length(vectors)
    return fitted
