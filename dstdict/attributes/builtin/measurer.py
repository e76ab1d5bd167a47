"""The built-in model's measures of how much a term has an attribute."""

import math
from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import groupby
from operator import itemgetter
from typing import Self

import numpy as np

from dstdict.attributes.builtin.lazy_vectors import LazyVectors
from dstdict.attributes.builtin.open_terms import OpenTerms
from dstdict.attributes.builtin.surroundings import adjective_share, definitions_of, surroundings_of
from dstdict.attributes.features.base import Measures
from dstdict.attributes.glossary import Entry, entry_in_wordnet
from dstdict.attributes.measuring import Measurer
from dstdict.attributes.resources.mentions import read_mentions
from dstdict.errors import MissingResourceError, counted
from dstdict.lexicon.frequency import frequent_words
from dstdict.lexicon.wordnet import WordNet, find_wordnet
from dstdict.lexicon.wordnet_index import HOW_TO_GET
from dstdict.vectors.embedders import EncoderEmbedder
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.naming import ENGLISH_ENCODER
from dstdict.vectors.space import Matrix, Rows, unit_length

# These words are encoded once and cached. Their mean is taken from every word's vector, and the
# mean definition of every 50th from every definition's.
_COMMONEST_WORDS, _EVERY = 10_000, 50
# WordNet has about 100,000 entries. Adding 10 to each word's count keeps one chance meeting of two
# rare words from looking like a strong tie.
_ENTRIES, _SMOOTHING = 1e5, 10

SIMILARITY, DEFINED = "Vector similarity", "Vector similarity, with definitions"
ENTRY, ENTRY_THREE, ANCESTORS = "WordNet entry", "WordNet entry: best three", "WordNet ancestors"
TOGETHER, KIND = "Mentioned together", "Mentioned by its kind"
ADJECTIVE = "Attribute is an adjective"


class WordNetMeasurer(Measurer):
    terms: OpenTerms
    vectors: LazyVectors

    def __init__(self, wordnet: WordNet, encoder: Encoder) -> None:
        self.names = [SIMILARITY, DEFINED, ENTRY, ENTRY_THREE, ANCESTORS, TOGETHER, KIND, ADJECTIVE]
        self.terms = terms = OpenTerms(wordnet)
        self._wordnet, self._encoder = wordnet, encoder
        self._words = words = EncoderEmbedder(encoder, frequent_words("en", _COMMONEST_WORDS))
        self.vectors = LazyVectors(lambda rows: words.embed([terms.roots[row] for row in rows]))
        self._as_terms = LazyVectors(partial(self._with_definitions, as_noun=True))
        self._as_attributes = LazyVectors(partial(self._with_definitions, as_noun=False))
        self._around = cache(lambda term: surroundings_of(term, terms, wordnet))
        mentions = read_mentions(wordnet)
        self._mentioning = cache(lambda term: mentions.of(terms.roots[term]))

    @classmethod
    def open(cls) -> Self:
        if not (wordnet := find_wordnet()):
            raise MissingResourceError("the built-in model needs WordNet", HOW_TO_GET)
        return cls(wordnet, Encoder(ENGLISH_ENCODER))

    def entry(self, term: int) -> Entry:
        root = self.terms.roots[term]
        return entry_in_wordnet(self._wordnet, root, self.terms.senses(root))

    def measure_pairs(self, pairs: Rows) -> Measures:
        around = map(self._around, np.unique(pairs[:, 0]).tolist())
        words = [row for near in around for row in (*near.entry, *near.inherited)]
        self.vectors.prepare([*pairs.ravel().tolist(), *words])
        defined = self._as_terms.of(pairs[:, 0]) * self._as_attributes.of(pairs[:, 1])
        cosines = [self.vectors.cosines(*pairs.T), defined.sum(axis=1)]
        others = [
            measures
            for term, own in groupby(pairs.tolist(), itemgetter(0))
            for measures in self._in_wordnet(term, [attribute for _, attribute in own])
        ]
        return np.column_stack([*np.sqrt(np.clip(cosines, 0, None)), others])

    def evidence(self, term: int, attribute: int) -> dict[str, str]:
        def best(rows: list[int], count: int) -> str:
            order = np.argsort(-self.vectors.cosines(rows, attribute), kind="stable")[:count]
            found = ", ".join(f"“{self.terms.roots[rows[place]]}”" for place in order)
            return found if len(rows) > 1 else "no entry"

        near, naming = self._around(term), self._mentioning(attribute)
        return {
            ENTRY: best(near.entry, 1),
            ENTRY_THREE: best(near.entry, 3),
            ANCESTORS: best(near.inherited, 1),
            TOGETHER: f"in {counted(len(self._mentioning(term) & naming), 'entry')}",
            KIND: next((f"“{kind.words[0]}”" for kind in near.kinds if kind.number in naming), ""),
        }

    def _in_wordnet(self, term: int, attributes: list[int]) -> Iterator[list[float]]:
        """Yield each attribute's measures that follow the two similarities in `names`."""
        near, own = self._around(term), self._mentioning(term)
        entry, inherited = self.vectors.of(near.entry), self.vectors.of(near.inherited)
        for attribute, vector in zip(attributes, self.vectors.of(attributes), strict=True):
            matches, naming = np.sort(entry @ vector), self._mentioning(attribute)
            by_chance = (len(own) + _SMOOTHING) * (len(naming) + _SMOOTHING) / _ENTRIES
            yield [
                matches[-1],
                matches[-3:].mean(),
                (inherited @ vector).max(),
                math.log1p(len(own & naming) / by_chance),
                any(kind.number in naming for kind in near.kinds),
                adjective_share(self.terms.roots[attribute], self.terms, self._wordnet),
            ]

    @cached_property
    def _definitions(self) -> EncoderEmbedder:
        sample = self._words.words[::_EVERY]
        texts = [text for word in sample for text in self._definitions_of(word, as_noun=False)]
        return EncoderEmbedder(self._encoder, [*dict.fromkeys(texts)])

    def _definitions_of(self, root: str, as_noun: bool) -> list[str]:
        return definitions_of(root, self.terms, self._wordnet, as_noun)

    def _with_definitions(self, rows: list[int], as_noun: bool) -> Matrix:
        """Return vectors halfway between each word and its definitions. The nth counts 1 / n."""
        texts = [self._definitions_of(self.terms.roots[row], as_noun) for row in rows]
        encoded = iter(self._definitions.embed([text for own in texts for text in own]))
        words = self.vectors.of(rows)
        sums = np.zeros_like(words)
        for total, own in zip(sums, texts, strict=True):
            for rank in range(1, len(own) + 1):
                total += next(encoded) / rank
        return unit_length(words + unit_length(sums))
