"""Group E: how significant a two-word phrase the term and the attribute make.

    s = 10 + log₁₀(#(term, attribute) + 1) − log₁₀((#term + 10⁵)(#attribute + 10⁵))

`pair_counts` are a table of chosen pairs. Of a pair that it does not list it says nothing, which
is not a count of zero, so that measure is NaN.
"""

import numpy as np

from dstdict.attributes.features.base import FeatureGroup, Measures
from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.ngrams import Counts, read_counts
from dstdict.errors import InputError
from dstdict.storage.bundles import Arrays, prefixed, under
from dstdict.vectors.space import Rows

GENERAL, LISTED = "2-gram", "2-gram, from pair counts"


class Ngrams(FeatureGroup):
    letter = "E"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        paths = materials.files("ngrams")
        counts = read_counts(paths, materials.terms)
        if not counts.words.any():
            raise InputError("counts no single words", "Name 1-grams too in `ngrams`.", paths[0])
        arrays = prefixed(GENERAL, vars(counts))
        if listed := materials.recipe.pair_counts:
            arrays |= prefixed(LISTED, vars(read_counts(listed, materials.terms)))
        return arrays

    @property
    def names(self) -> list[str]:
        return [name for name in (GENERAL, LISTED) if under(name, self.arrays)]

    def _counts(self, pairs: Rows) -> Measures:
        tables = [Counts(**under(name, self.arrays)) for name in self.names]
        counts = np.column_stack([table.of_pairs(pairs) for table in tables]).astype(float)
        counts[:, 0] = np.nan_to_num(counts[:, 0])
        return counts

    def measure(self, pairs: Rows) -> Measures:
        words = Counts(**under(GENERAL, self.arrays)).words[pairs].astype(float)
        expected = np.log10(words + 1e5).sum(axis=1, keepdims=True)
        return 10 + np.log10(self._counts(pairs) + 1) - expected

    def evidence(self, term: int, attribute: int) -> list[str]:
        phrase = f"{self.terms.roots[term]} {self.terms.roots[attribute]}"
        return [f"“{phrase}” ×{n:,.0f}" for n in self._counts(np.array([[term, attribute]]))[0]]
