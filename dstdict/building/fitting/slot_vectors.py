"""One slot's vectors: its values before and after they repel each other, and its context.

A slot is fitted on its own values' neighbourhoods, starting from the general fit. That keeps one
slot's entries from depending on another slot's values.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dstdict.building.fitting.phrase_vectors import PhraseVectors
from dstdict.lexicon.constraints import Constraints
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.model.phrases import phrase_key
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.ontology_fitting import fit_with_slots, phrases_of
from dstdict.vectors.space import Matrix, Rows, VectorSpace, unit_length

# Only this many neighbours of each value are fitted, so that no slot fits the whole vocabulary.
_NEIGHBOURHOOD = 30
# Candidates are compared with this many siblings at most, so that a large slot is not quadratic.
_MOST_COMPARED = 100
# The siblings count for little in a value's context, or their neighbours would become its own.
_SURROUNDINGS_IN_CONTEXT = 0.3


class SlotVectors:
    """Matrices of values have a row for each of `slot.values`, in that order.

    Each part is computed when it is first used, because a slot of names needs almost none.
    """

    def __init__(self, slot: SpokenSlot, shared: PhraseVectors) -> None:
        self._slot, self.shared = slot, shared
        self.row_of = {value: row for row, value in enumerate(slot.values)}

    def rows_of(self, values: Sequence[SpokenValue]) -> list[int]:
        return [self.row_of[value] for value in values]

    def raw(self, keys: Sequence[str]) -> Matrix:
        """Return each phrase's unit vector before fitting, or zeros if it has none."""
        return self.shared.raw(keys)

    def fitted(self, keys: Sequence[str], raw: Matrix) -> Matrix:
        """Return the phrases' vectors after fitting, given their `raw` ones."""
        rows = np.array([self.neighbourhood.index.get(key, -1) for key in keys], np.intp)
        general = self.shared.generally_fitted(keys, raw)
        return np.where(rows[:, None] >= 0, self.neighbourhood.matrix[rows], general)

    @cached_property
    def neighbourhood(self) -> VectorSpace:
        """The slot's own phrases and their neighbours, fitted so that the siblings lie apart."""
        shared, general = self.shared, self.shared.fit_general()
        keys = list(dict.fromkeys(phrases_of([self._slot])))
        own = shared.generally_fitted(keys, shared.raw(keys))
        near, _ = nearest(own[own.any(axis=1)], general.matrix, _NEIGHBOURHOOD)
        listed = set(keys)
        rows = [row for row in np.unique(near).tolist() if general.words[row] not in listed]
        words = [general.words[row] for row in rows]
        space = VectorSpace(keys, own).extended(words, general.matrix[rows])
        return fit_with_slots(space, [self._slot], Constraints(), shared.settings).space

    @cached_property
    def values(self) -> Matrix:
        """The values before fitting."""
        return self.raw([value.words for value in self._slot.values])

    @cached_property
    def fitted_values(self) -> Matrix:
        space = self.neighbourhood
        return space.matrix[[space.index[value.words] for value in self._slot.values]]

    @cached_property
    def about(self) -> Matrix:
        """Two rows: the slot's name, and its description or else its name again."""
        slot = self._slot
        return self.raw([slot.words, phrase_key(slot.description) or slot.words])

    @cached_property
    def surroundings(self) -> Matrix:
        """For each value, the mean direction of its slot and its siblings."""
        siblings = unit_length(self.values.sum(axis=0) - self.values)
        return unit_length(siblings + self.about.mean(axis=0))

    @cached_property
    def values_in_context(self) -> Matrix:
        """Each value said with its slot, which settles its sense: "checking account"."""
        said = self.raw([f"{value.words} {self._slot.words}" for value in self._slot.values])
        return unit_length(said + self.values + _SURROUNDINGS_IN_CONTEXT * self.surroundings)

    @cached_property
    def mapped(self) -> tuple[Matrix, Matrix, Matrix]:
        """The values, the values in context and their surroundings, through the learned map."""
        parts = self.values, self.values_in_context, self.about
        values, in_context, about = map(self.shared.mapped, parts)
        siblings = unit_length(values.sum(axis=0) - values)
        return values, in_context, unit_length(siblings + about.mean(axis=0))

    def has_neighbours(self, value: SpokenValue) -> bool:
        """False for a value with no vector, and for a code: `3` has `2` and `4` beside it."""
        return not value.is_code and bool(self.values[self.row_of[value]].any())

    def compared_with(self, value: SpokenValue) -> Rows:
        """List the sorted rows of a value and of the siblings that may rival it for a phrase."""
        if len(self.values) <= _MOST_COMPARED:
            return np.arange(len(self.values))
        return np.union1d(self._nearest_siblings[self.row_of[value]], self.row_of[value])

    @cached_property
    def _nearest_siblings(self) -> Rows:
        return nearest(self.values, self.values, _MOST_COMPARED)[0]
