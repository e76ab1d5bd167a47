"""The sources of features. A new one is a file here, a line in `SOURCES`, and a `SourceName`."""

from dstdict.attributes.features.ancestors import Ancestors
from dstdict.attributes.features.base import FeatureSource
from dstdict.attributes.features.edges import Edges
from dstdict.attributes.features.ngrams import Ngrams
from dstdict.attributes.features.similarity import Similarity
from dstdict.attributes.features.sme import Inference
from dstdict.attributes.features.wikipedia import Leads
from dstdict.attributes.features.wordnet import Entries
from dstdict.attributes.settings import SourceName

SOURCES: dict[SourceName, type[FeatureSource]] = {
    "similarity": Similarity,
    "sme": Inference,
    "wikipedia": Leads,
    "wordnet": Entries,
    "ngrams": Ngrams,
    "edges": Edges,
    "ancestors": Ancestors,
}
