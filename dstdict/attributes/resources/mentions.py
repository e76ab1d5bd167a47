"""For each word, the WordNet entries that mention it in their names or their definition."""

from collections import defaultdict
from functools import cache

import numpy as np

from dstdict.attributes.resources.bags import Bags
from dstdict.attributes.terms import root_of
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.wordnet import WordNet
from dstdict.model.phrases import tokens
from dstdict.progress import track
from dstdict.storage.bundles import Arrays, cached_arrays, words_as_array, words_from
from dstdict.storage.cache import code_fingerprint


class Mentions:
    def __init__(self, arrays: Arrays) -> None:
        self._rows = {root: row for row, root in enumerate(words_from(arrays["roots"]))}
        self._bags = Bags.from_arrays(arrays)

    def of(self, root: str) -> set[int]:
        """Return the numbers of the synsets that mention every word of a root."""
        if not all(word in self._rows for word in root.split()):
            return set()
        # Each list is sorted, so the shortest is searched for in the others, such as that of `of`.
        found, *others = sorted((self._bags[self._rows[word]] for word in root.split()), key=len)
        for other in others:
            found = found[other[np.searchsorted(other, found).clip(max=len(other) - 1)] == found]
        return set(found.tolist())


def read_mentions(wordnet: WordNet) -> Mentions:
    key = wordnet.fingerprint, code_fingerprint(_index, root_of, lemmas, tokens)
    return Mentions(cached_arrays("wordnet-mentions", key, lambda: _index(wordnet)))


def _index(wordnet: WordNet) -> Arrays:
    root = cache(lambda word: root_of(word, wordnet))
    synsets = defaultdict(list)
    for synset in track(wordnet.synsets(), "Indexing WordNet's definitions, once"):
        for word in tokens(" ".join([*synset.words, synset.gloss])):
            synsets[root(word)].append(synset.number)
    bags = Bags.of(dict(enumerate(synsets.values())), len(synsets))
    return {"roots": words_as_array([*synsets]), **vars(bags)}
