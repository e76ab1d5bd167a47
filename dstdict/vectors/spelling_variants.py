"""Spelling variants: words that differ by one letter, and that the vectors also find alike.

Either test alone fails: `austrian` looks like `australian`, and `thai` lies near `chinese`.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from dstdict.vectors.space import VectorSpace

_SHORTEST_WORD = 5  # letters; in a shorter word, one letter makes another word: "cart" for `cast`
_LEAST_COSINE = 0.75  # Two words that only look alike lie further apart than this.


@lru_cache(1)
def _by_first_letter(space: VectorSpace) -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in filter(str.isalpha, space.words):
        words[word[0]].append(word)
    return words


def spelling_variants(key: str, space: VectorSpace) -> Iterator[str]:
    """Yield a phrase key with one word respelt. `space` holds unit vectors before fitting."""
    words = key.split()
    for i, word in enumerate(words):
        if len(word) < _SHORTEST_WORD or not word.isalpha() or word not in space.index:
            continue
        vector = space.matrix[space.index[word]]
        similar = _by_first_letter(space)[word[0]]
        found = process.extract(word, similar, scorer=OSA.distance, score_cutoff=1, limit=None)
        for other, _, _ in found:
            # A changed first or last letter makes another word or another form, not a variant.
            is_inner = Prefix.similarity(word, other) < max(len(word), len(other)) - 1
            if is_inner and space.matrix[space.index[other]] @ vector >= _LEAST_COSINE:
                yield " ".join([*words[:i], other, *words[i + 1 :]])
