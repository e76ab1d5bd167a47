"""Group A: the root of the cosine, which stretches the low end, where the task is decided."""

from pathlib import Path

import numpy as np

from dstdict.attributes.features.base import FeatureGroup, Measures
from dstdict.attributes.materials import Materials
from dstdict.attributes.term_vectors import TermVectors
from dstdict.storage.bundles import Arrays, words_as_array, words_from
from dstdict.vectors.space import Rows


class Similarity(FeatureGroup):
    letter = "A"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        more = () if materials.recipe.classifier.kind == "rule" else materials.recipe.more_vectors
        arrays = {str(i): TermVectors.of(materials.vectors(v)).levels for i, v in enumerate(more)}
        return {"names": words_as_array([Path(name).name for name in more]), **arrays}

    @property
    def names(self) -> list[str]:
        more = words_from(self.arrays["names"])
        apart = (f"{n} ({i})" if more.count(n) > 1 else n for i, n in enumerate(more, 1))
        return ["Vector similarity", *(f"Vector similarity: {name}" for name in apart)]

    def measure(self, pairs: Rows) -> Measures:
        more = [TermVectors(self.arrays[str(i)]) for i in range(len(self.names) - 1)]
        cosines = [vectors.cosines(*pairs.T) for vectors in (self.vectors, *more)]
        return np.sqrt(np.column_stack(cosines).clip(0))
