"""Semantic dictionaries for dialogue systems, from counter-fitted word vectors.

The names below are the public API. Each loads on first use, so that importing is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dstdict.api.attributes import ablate_attributes as ablate_attributes
    from dstdict.api.attributes import contrast_slot as contrast_slot
    from dstdict.api.attributes import score_attributes as score_attributes
    from dstdict.api.attributes import train_attributes as train_attributes
    from dstdict.api.attributes import train_sme as train_sme
    from dstdict.api.build import build as build
    from dstdict.api.check import check as check
    from dstdict.api.data import fetch as fetch
    from dstdict.api.exchange import export as export
    from dstdict.api.exchange import import_lists as import_lists
    from dstdict.api.hearing import gaps as gaps
    from dstdict.api.review import diff as diff
    from dstdict.api.starting import init as init
    from dstdict.api.tracking import evaluate as evaluate
    from dstdict.api.tracking import score_predictions as score_predictions
    from dstdict.api.tracking import tune as tune
    from dstdict.api.vectors import fit_vectors as fit_vectors
    from dstdict.api.vectors import load_vectors as load_vectors
    from dstdict.api.vectors import neighbours as neighbours
    from dstdict.api.vectors import save_vectors as save_vectors
    from dstdict.api.vectors import similarity as similarity
    from dstdict.attributes.model import AttributeModel as AttributeModel
    from dstdict.errors import DstdictError as DstdictError
    from dstdict.matching.matcher import Match as Match
    from dstdict.matching.matcher import Matcher as Matcher
    from dstdict.model.dictionary import Dictionary as Dictionary
    from dstdict.model.dictionary import Entry as Entry
    from dstdict.model.ontology import Ontology as Ontology
    from dstdict.resolving.resolution import Resolution as Resolution
    from dstdict.resolving.resolver import Resolver as Resolver
    from dstdict.tracking.tracker import Tracker as Tracker
    from dstdict.vectors.space import VectorSpace as VectorSpace

_MODULES = {
    "AttributeModel": "attributes.model",
    "Dictionary": "model.dictionary",
    "DstdictError": "errors",
    "Entry": "model.dictionary",
    "Match": "matching.matcher",
    "Matcher": "matching.matcher",
    "Ontology": "model.ontology",
    "Resolution": "resolving.resolution",
    "Resolver": "resolving.resolver",
    "Tracker": "tracking.tracker",
    "VectorSpace": "vectors.space",
    "ablate_attributes": "api.attributes",
    "build": "api.build",
    "check": "api.check",
    "contrast_slot": "api.attributes",
    "diff": "api.review",
    "evaluate": "api.tracking",
    "export": "api.exchange",
    "fetch": "api.data",
    "fit_vectors": "api.vectors",
    "gaps": "api.hearing",
    "import_lists": "api.exchange",
    "init": "api.starting",
    "load_vectors": "api.vectors",
    "neighbours": "api.vectors",
    "save_vectors": "api.vectors",
    "score_attributes": "api.attributes",
    "score_predictions": "api.tracking",
    "similarity": "api.vectors",
    "train_attributes": "api.attributes",
    "train_sme": "api.attributes",
    "tune": "api.tracking",
}
__all__ = list(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'dstdict' has no attribute '{name}'")
        return getattr(import_module(f"dstdict.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
