"""All that a trained model knows of words, as the arrays that its file holds."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from dstdict.attributes.features import GROUPS
from dstdict.attributes.features.base import Measures
from dstdict.attributes.glossary import Entry, look_up
from dstdict.attributes.materials import Materials
from dstdict.attributes.measuring import Measurer
from dstdict.attributes.settings import GroupName
from dstdict.attributes.term_vectors import TermVectors
from dstdict.attributes.terms import Terms
from dstdict.storage.bundles import Arrays, prefixed, under
from dstdict.vectors.space import Rows


class Knowledge(Measurer):
    def __init__(self, groups: Sequence[GroupName], arrays: Arrays) -> None:
        self.arrays = arrays
        self.terms = Terms.from_arrays(under("terms", arrays))
        self.vectors = TermVectors(arrays["vectors"])
        self.groups = {
            name: GROUPS[name](self.terms, self.vectors, under(name, arrays)) for name in groups
        }
        self.names = [name for group in self.groups.values() for name in group.names]

    @classmethod
    def gather(cls, materials: Materials) -> Self:
        recipe = materials.recipe
        materials.check(recipe.groups)
        arrays = prefixed("terms", materials.terms.to_arrays())
        arrays["vectors"] = TermVectors.of(materials.vectors(recipe.vectors)).levels
        # The slow ones last, so that a fault in a file shows early.
        for name in sorted(recipe.groups, key=("similarity", "sme").__contains__):
            arrays |= prefixed(name, GROUPS[name].gather(materials))
        return cls(recipe.groups, arrays)

    def measure_pairs(self, pairs: Rows) -> Measures:
        return np.hstack([group.measure(pairs) for group in self.groups.values()])

    def entry(self, term: int) -> Entry:
        return look_up(under("glossary", self.arrays), term)

    def evidence(self, term: int, attribute: int) -> dict[str, str]:
        found = (e for group in self.groups.values() for e in group.evidence(term, attribute))
        return dict(zip(self.names, found, strict=True))
