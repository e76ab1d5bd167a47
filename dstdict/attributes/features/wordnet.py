"""Group D: the best match in the term's WordNet entries."""

from dstdict.attributes.features.base import Expansion
from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.wordnet import read_entries
from dstdict.storage.bundles import Arrays


class Entries(Expansion):
    letter = "D"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        return vars(read_entries(materials.wordnet, materials.terms))

    @property
    def names(self) -> list[str]:
        return ["WordNet entry"]
