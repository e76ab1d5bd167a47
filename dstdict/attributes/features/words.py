"""Group H, not in the paper: what kind of word the term and the attribute each are.

These measures say nothing of the pair. With `sides` they correct the others: a much-mentioned word
meets every attribute somewhere, and similar creatures share most of their body parts.
"""

import math

import numpy as np

from dstdict.attributes.features.base import FeatureGroup, Measures
from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.mentions import read_mentions
from dstdict.attributes.resources.wordnet import senses_of_terms
from dstdict.storage.bundles import Arrays
from dstdict.vectors.space import Rows

_BODY = 8  # WordNet's lexicographer file noun.body


class Words(FeatureGroup):
    letter = "H"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        wordnet, terms = materials.wordnet, materials.terms
        mentions = read_mentions(wordnet)
        shares = np.zeros((len(terms), 2), np.float32)
        for row, senses in senses_of_terms(wordnet, terms):
            for sense in senses:
                synset = wordnet.synset(sense.synset)
                shares[row, 0] += sense.share * (synset.pos == "a")
                shares[row, 1] += sense.share * (synset.lexicographer_file == _BODY)
        counts = [math.log1p(len(mentions.of(root))) for root in terms.roots]
        return {"mentions": np.array(counts, np.float32), "shares": shares}

    @property
    def names(self) -> list[str]:
        return [
            "Mentions of the term",
            "Mentions of the attribute",
            "Attribute is an adjective",
            "Attribute is a body part",
        ]

    def measure(self, pairs: Rows) -> Measures:
        return np.hstack([self.arrays["mentions"][pairs], self.arrays["shares"][pairs[:, 1]]])
