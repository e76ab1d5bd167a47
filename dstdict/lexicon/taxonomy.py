"""A word's place in WordNet's hierarchy as a vector: two words are alike as they share ancestors.

An ancestor counts for less the further up it is, and the more words it has. The 117,659 synsets
are brought down to a few hundred dimensions by a random projection, which keeps cosines.
"""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dstdict.lexicon.wordnet import WordNet
from dstdict.progress import track

_DIMENSIONS = 512
_FADING = 0.9  # a generation
_LEAST_SHARE = 0.005


def taxonomy_vectors(wordnet: WordNet, words: Sequence[str]) -> NDArray[np.float32]:
    """Zero for a word that WordNet lacks."""
    from scipy.sparse import csr_array

    @cache
    def ancestry(synset: int) -> dict[int, float]:
        found = {synset: 1.0}
        for parent in wordnet.synset(synset).hypernyms:
            for ancestor, weight in ancestry(parent).items():
                found[ancestor] = max(found.get(ancestor, 0), _FADING * weight)
        return found

    rows, synsets, weights = [0], [0], [0.0]
    for row, word in enumerate(track(words, "Placing words in WordNet")):
        for sense in wordnet.senses(word.replace("_", " ")):
            # Adjectives have no hierarchy, but clusters.
            kin = wordnet.synset(sense.synset).similar + wordnet.synset(sense.synset).akin
            related = {s: _FADING / math.sqrt(len(kin)) for s in kin} | ancestry(sense.synset)
            rows += [row] * len(related)
            synsets += related
            weights += (w * math.sqrt(sense.share + _LEAST_SHARE) for w in related.values())
    places = csr_array(
        (np.array(weights, np.float32), (rows, synsets)), (len(words), max(synsets) + 1)
    )
    places.data *= np.log(1 + len(words) / np.bincount(places.indices)[places.indices])
    random = np.random.default_rng(0)
    return places @ random.standard_normal((places.shape[1], _DIMENSIONS), np.float32)
