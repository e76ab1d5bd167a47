"""Spelling variants: words a slip of the pen away, which the vectors also find alike.

Either test alone fails: `austrian` looks like `australian`, and `thai` lies near `chinese`.
"""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from dstdict.vectors.space import VectorSpace

_SHORTEST_WORD = 5
_LEAST_COSINE = 0.75


def spelling_variants(key: str, space: VectorSpace) -> Iterator[str]:
    """The phrase key `key` with one word respelt. `space` holds unit vectors, before fitting."""
    words = key.split()
    for i, word in enumerate(words):
        if len(word) < _SHORTEST_WORD or not word.isalpha() or word not in space.index:
            continue
        vector = space.matrix[space.index[word]]
        found = process.extract(word, space.words, scorer=OSA.distance, score_cutoff=1, limit=None)
        for other, _, row in found:
            # A changed first or last letter makes another word or another form, not a variant.
            shared = Prefix.similarity(word, other)
            is_inner = 0 < shared < max(len(word), len(other)) - 1
            if is_inner and other.isalpha() and space.matrix[row] @ vector >= _LEAST_COSINE:
                yield " ".join([*words[:i], other, *words[i + 1 :]])
