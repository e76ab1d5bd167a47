"""What a recipe's features are made from. Each part is read when first needed."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from dstdict.attributes.settings import AttributeRecipe
from dstdict.attributes.terms import Terms
from dstdict.errors import InputError, MissingResourceError
from dstdict.lexicon.conceptnet import Graph, read_conceptnet
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.pair_files import read_words
from dstdict.lexicon.vocabulary import general_phrases, general_words
from dstdict.lexicon.wordnet import WordNet, find_wordnet
from dstdict.lexicon.wordnet_index import HOW_TO_GET
from dstdict.model.phrases import phrase_key
from dstdict.vectors.embedders import is_encoder, open_vectors
from dstdict.vectors.retrofitting import retrofit
from dstdict.vectors.space import Matrix, Rows

_COMMONEST_WORDS = 50_000
_MOST_NODES = 60_000
_LEAST_EDGES = 3  # of a node that is no word in use
_NEEDS = {"sme": "conceptnet", "edges": "conceptnet", "wikipedia": "wikipedia", "ngrams": "ngrams"}
_SUPPLIED_BY = {
    "conceptnet": "the assertions that `dstdict data fetch conceptnet` downloads",
    "wikipedia": "WikiExtractor's output",
    "ngrams": "counts of words and of pairs of words",
}


@dataclass(frozen=True)
class Materials:
    recipe: AttributeRecipe
    device: str

    def check(self, groups: tuple[str, ...]) -> None:
        """Refuse what is missing now, and not after minutes of encoding."""
        for group in groups:
            if group in _NEEDS and not (group == "sme" and self.recipe.sme.model):
                self.files(_NEEDS[group])
        if any([*map(self.is_retrofitted, (self.recipe.vectors, *self.recipe.more_vectors))]):
            self.files("conceptnet")

    def files(self, key: str) -> tuple[Path, ...]:
        if paths := getattr(self.recipe, key):
            return paths
        remedy = f"Add `{key}: FILE`, naming {_SUPPLIED_BY[key]}."
        raise MissingResourceError(f"the recipe's features need `{key}`", remedy)

    @cached_property
    def wordnet(self) -> WordNet:
        if wordnet := find_wordnet():
            return wordnet
        raise MissingResourceError("WordNet was not found", HOW_TO_GET)

    @cached_property
    def graph(self) -> Graph:
        return read_conceptnet(self.files("conceptnet"))

    @property
    def terms(self) -> Terms:
        return self._covered[0]

    @cached_property
    def _covered(self) -> tuple[Terms, Matrix]:
        """The terms that have a vector, and those vectors. No triple has a say in the choice."""
        if self.recipe.vocabulary:
            keys = [*map(phrase_key, read_words(self.recipe.vocabulary))]
        else:
            keys = general_words(self.wordnet, _COMMONEST_WORDS) + general_phrases(self.wordnet)
        terms = Terms.of(keys + self._well_connected_nodes(), self.wordnet)
        matrix = self._embedded(self.recipe.vectors, terms.roots)
        rows = np.flatnonzero(matrix.any(axis=1))
        if not len(rows):
            raise InputError("has no vector for any term", "Use English ones.", self.recipe.vectors)
        return terms.subset(rows.tolist()), matrix[rows]

    def _well_connected_nodes(self) -> list[str]:
        if not self.recipe.conceptnet:
            return []
        nodes, degrees = self.graph.nodes, np.bincount(self.graph.edges[:, 1:].ravel())
        kept = [
            nodes[node]
            for node in np.argsort(-degrees, kind="stable")
            if degrees[node] >= _LEAST_EDGES or (nodes[node].isalpha() and zipf(nodes[node], "en"))
        ]
        return kept[:_MOST_NODES]

    def _embedded(self, name: str, keys: list[str]) -> Matrix:
        return open_vectors(name, "en", lambda: keys, self.device, rough=True).embed(keys)

    def is_retrofitted(self, name: str) -> bool:
        """Unless told, a file is taken to be Numberbatch, which has ConceptNet in it already."""
        return is_encoder(name) if self.recipe.retrofit is None else self.recipe.retrofit

    def vectors(self, name: str, links: Rows | None = None) -> Matrix:
        """A row for each term, retrofitted to `links` or else to all that ConceptNet affirms."""
        if name == self.recipe.vectors:
            matrix = self._covered[1]
        else:
            # Composing phrases from their words spares a further encoder half of its work.
            words = [root for root in self.terms.roots if " " not in root]
            embedder = open_vectors(name, "en", words.copy, self.device, rough=True)
            matrix = embedder.space.embed(self.terms.roots)
        if not self.is_retrofitted(name):
            return matrix
        if links is None:
            links = self.graph.ends_as(self.terms.row)[~self.graph.is_denial]
        return retrofit(matrix, links[links.min(axis=1) >= 0])
