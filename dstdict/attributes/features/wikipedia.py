"""Group C: the best match in the lead section of the term's Wikipedia article."""

from dstdict.attributes.features.base import Expansion
from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.wikipedia import read_leads
from dstdict.storage.bundles import Arrays


class Leads(Expansion):
    letter = "C"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        return vars(read_leads(materials.files("wikipedia"), materials.terms))

    @property
    def names(self) -> list[str]:
        return ["Wikipedia lead"]
