"""Semantic dictionaries for dialogue systems, from counter-fitted word vectors.

The names below are the public API. Each loads on first use, so that importing is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dstdict.api.build import build as build
    from dstdict.api.exchange import export as export
    from dstdict.api.vectors import fit_vectors as fit_vectors
    from dstdict.api.vectors import load_vectors as load_vectors
    from dstdict.api.vectors import neighbours as neighbours
    from dstdict.api.vectors import save_vectors as save_vectors
    from dstdict.api.vectors import similarity as similarity
    from dstdict.dictionary import Dictionary as Dictionary
    from dstdict.dictionary import Entry as Entry
    from dstdict.errors import DstdictError as DstdictError
    from dstdict.ontology import Ontology as Ontology
    from dstdict.vectors.space import VectorSpace as VectorSpace

_MODULES = {
    "Dictionary": "dictionary",
    "DstdictError": "errors",
    "Entry": "dictionary",
    "Ontology": "ontology",
    "VectorSpace": "vectors.space",
    "build": "api.build",
    "export": "api.exchange",
    "fit_vectors": "api.vectors",
    "load_vectors": "api.vectors",
    "neighbours": "api.vectors",
    "save_vectors": "api.vectors",
    "similarity": "api.vectors",
}
__all__ = list(_MODULES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'dstdict' has no attribute '{name}'")
        return getattr(import_module(f"dstdict.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
