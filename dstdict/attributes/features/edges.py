"""Group F, not in the paper: the term's own edges in ConceptNet, and the words at their ends."""

import math
from collections import Counter, defaultdict
from functools import cache

import numpy as np

from dstdict.attributes.features.base import Expansion
from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.bags import Bags, content_words
from dstdict.attributes.terms import UNKNOWN
from dstdict.storage.bundles import Arrays


class Edges(Expansion):
    letter = "F"

    @staticmethod
    def gather(materials: Materials) -> Arrays:
        graph, terms = materials.graph, materials.terms
        row_of = [*map(terms.row, graph.nodes)]

        @cache
        def words_of(node: int) -> list[int]:
            parts = content_words(graph.nodes[node], terms) if " " in graph.nodes[node] else []
            return parts if row_of[node] == UNKNOWN else [row_of[node], *parts]

        mentions: dict[int, Counter[int]] = defaultdict(Counter)
        for _, start, end in graph.edges[~graph.is_denial].tolist():
            mentions[row_of[start]].update(words_of(end))
            mentions[row_of[end]].update(words_of(start))
        counts = [count for row in range(len(terms)) for count in mentions[row].values()]
        return vars(Bags.of(mentions, len(terms))) | {"counts": np.array(counts, np.int32)}

    @property
    def names(self) -> list[str]:
        return ["ConceptNet neighbours", "ConceptNet edges"]

    def _count(self, term: int, attribute: int) -> int:
        counts = Bags(self.bags.starts, self.arrays["counts"])[term]
        return int(counts[self.words_on(term) == attribute].sum())

    def measure_one(self, term: int, attribute: int) -> list[float]:
        return [*super().measure_one(term, attribute), math.log1p(self._count(term, attribute))]

    def evidence(self, term: int, attribute: int) -> list[str]:
        return [super().evidence(term, attribute)[0], f"×{self._count(term, attribute)}"]
