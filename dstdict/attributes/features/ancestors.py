"""Group G, not in the paper: the best match in what the term inherits in WordNet."""

from dstdict.attributes.features.base import Expansion
from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.wordnet import read_ancestry
from dstdict.storage.bundles import Arrays


class Ancestors(Expansion):
    letter = "G"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        return vars(read_ancestry(materials.wordnet, materials.terms))

    @property
    def names(self) -> list[str]:
        return ["WordNet ancestors", "WordNet ancestors: exact"]

    def measure_one(self, term: int, attribute: int) -> list[float]:
        return [*super().measure_one(term, attribute), attribute in self.words_on(term)]
