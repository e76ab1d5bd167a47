"""The groups of features. A new one is a file here, a line in `GROUPS`, and a `GroupName`."""

from dstdict.attributes.features.ancestors import Ancestors
from dstdict.attributes.features.base import FeatureGroup
from dstdict.attributes.features.edges import Edges
from dstdict.attributes.features.ngrams import Ngrams
from dstdict.attributes.features.similarity import Similarity
from dstdict.attributes.features.sme import Inference
from dstdict.attributes.features.wikipedia import Leads
from dstdict.attributes.features.wordnet import Entries
from dstdict.attributes.features.words import Words
from dstdict.attributes.settings import GroupName

GROUPS: dict[GroupName, type[FeatureGroup]] = {
    "similarity": Similarity,
    "sme": Inference,
    "wikipedia": Leads,
    "wordnet": Entries,
    "ngrams": Ngrams,
    "edges": Edges,
    "ancestors": Ancestors,
    "words": Words,
}
