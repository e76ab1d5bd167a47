"""All that candidate sources may know of a slot. Each part is worked out when first needed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dstdict.building.book_rows import BookLookup, RowMatch
from dstdict.building.conflicts import Conflicts
from dstdict.building.logs import Logs
from dstdict.building.meanings import Meanings
from dstdict.building.senses import Reading, readings_of
from dstdict.building.topics import Target, Topic
from dstdict.lexicon.wordnet import WordNet
from dstdict.model.phrases import phrase_key
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.space import Matrix, Rows, VectorSpace, unit_length

Lists = Mapping[str, Sequence[str]]
"""Phrases by value."""

_MOST_COMPARED = 500


@dataclass
class SlotContext:
    topic: Topic
    meanings: Meanings
    wordnet: WordNet | None
    is_english: bool
    logs: Logs | None = None
    lists: Mapping[str, Lists] = field(default_factory=dict)  # by source

    @property
    def language(self) -> str:
        return self.meanings.language

    def vectors(self, keys: Sequence[str]) -> Matrix:
        return self.meanings.raw(keys, book=self.is_english)

    @cached_property
    def numbers(self) -> dict[Target, int]:
        return {target: number for number, target in enumerate(self.topic.targets)}

    @cached_property
    def conflicts(self) -> Conflicts:
        return Conflicts(self.topic, self.language, self.wordnet)

    @cached_property
    def values(self) -> Matrix:
        return self.vectors([target.words for target in self.topic.targets])

    def has_neighbours(self, target: Target) -> bool:
        """A code's are other codes, and those of a value with no vector are only its slot's."""
        return not target.is_code and bool(self.values[self.numbers[target]].any())

    def compared_with(self, number: int) -> Rows:
        """The values that a value's candidates are held against, itself too, in order."""
        if len(self.values) <= _MOST_COMPARED:
            return np.arange(len(self.values))
        return np.union1d(self._nearest_siblings[number], number)

    @cached_property
    def _nearest_siblings(self) -> Rows:
        return nearest(self.values, self.values, _MOST_COMPARED)[0]

    @cached_property
    def about(self) -> Matrix:
        """The slot's name and its description."""
        return self.vectors(
            [self.topic.words, phrase_key(self.topic.description) or self.topic.words]
        )

    @cached_property
    def values_in_context(self) -> Matrix:
        """Each value said with its slot: "checking account"."""
        topic = self.topic
        said = self.vectors([f"{t.words} {topic.words}" for t in topic.targets])
        return unit_length(said + self.values + 0.3 * self.surroundings)

    @cached_property
    def surroundings(self) -> Matrix:
        """For each value, the direction of its slot and its siblings."""
        siblings = unit_length(self.values.sum(axis=0) - self.values)
        return unit_length(siblings + self.about.mean(axis=0))

    @cached_property
    def fitted(self) -> VectorSpace:
        return self.meanings.fit_slot(self.topic)

    @cached_property
    def fitted_values(self) -> Matrix:
        return self.fitted.matrix[[self.fitted.index[t.words] for t in self.topic.targets]]

    def fitted_vectors(self, keys: Sequence[str], raw: Matrix) -> Matrix:
        rows = np.array([self.fitted.index.get(key, -1) for key in keys], np.intp)
        general = self.meanings.generally_fitted(keys, raw)
        return np.where(rows[:, None] >= 0, self.fitted.matrix[rows], general)

    @cached_property
    def word_counts(self) -> Counter[str]:
        """How many values have each word."""
        return Counter(word for t in self.topic.targets for word in set(t.words.split()))

    @cached_property
    def book(self) -> BookLookup | None:
        if not self.is_english:
            return None
        return BookLookup(self.topic, self.values, self.about, self.meanings)

    def rows(self, target: Target) -> list[RowMatch]:
        return self.book.matches[target] if self.book else []

    @cached_property
    def _readings(self) -> dict[Target, list[Reading]]:
        if self.wordnet is None:
            return {}
        return readings_of(self.topic, self.surroundings, self.meanings, self.wordnet)

    def readings(self, target: Target) -> list[Reading]:
        return self._readings.get(target, [])
