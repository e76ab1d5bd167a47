"""Group B: eleven relations that SME infers between a term x and an attribute a."""

import numpy as np

from dstdict.attributes.features.base import FeatureGroup, Measures
from dstdict.attributes.materials import Materials
from dstdict.attributes.sme.inference import Sme
from dstdict.attributes.sme.relations import RELATIONS
from dstdict.attributes.sme.runs import TrainedSme, train_sme
from dstdict.attributes.terms import UNKNOWN
from dstdict.storage.bundles import Arrays
from dstdict.vectors.space import Rows

_FORWARD = (
    "IsA", "HasA", "PartOf", "CapableOf", "UsedFor", "HasContext", "HasProperty", "AtLocation",
)  # fmt: skip
_BACKWARD = ("PartOf", "AtLocation")


class Inference(FeatureGroup):
    letter = "B"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        folder = materials.recipe.sme.model
        trained = TrainedSme.load(folder) if folder else train_sme(materials)
        rows = np.array([*map(trained.terms.row, materials.terms.roots)])
        return vars(trained.sme) | {"terms": trained.sme.terms[rows] * (rows != UNKNOWN)[:, None]}

    @property
    def names(self) -> list[str]:
        directed = [*(f"x {name} a" for name in _FORWARD), *(f"a {name} x" for name in _BACKWARD)]
        return [f"SME: {name}" for name in ("RelatedTo", *directed)]

    def measure(self, pairs: Rows) -> Measures:
        sme = Sme.from_arrays(self.arrays)
        forward, backward = (
            [sme.energies(RELATIONS.index(name), *ends) for name in ("RelatedTo", *names)]
            for names, ends in ((_FORWARD, pairs.T), (_BACKWARD, pairs.T[::-1]))
        )
        return np.column_stack([forward[0] + backward[0], *forward[1:], *backward[1:]])
