"""Positive and negative examples for a batch of edges, drawn with array operations alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.sme.relations import ENTAILS, IS_SYMMETRIC
from dstdict.vectors.space import Rows

TERM_SWAPS = 2  # on each side; with one wrong relation, that makes five negatives an edge


@dataclass(frozen=True)
class Examples:
    """Row i is one true edge, and what makes five false ones of it.

    `other_starts` and `other_ends` are the rows whose terms stand in for its own. The last
    negative has `wrong_relations`, and its terms exchanged where `is_reversed`.
    """

    relations: Rows
    starts: Rows
    ends: Rows
    other_starts: Rows
    other_ends: Rows
    wrong_relations: Rows
    is_reversed: NDArray[np.bool_]

    @property
    def is_false(self) -> NDArray[np.bool_]:
        """A term that happens to stand in for itself makes no negative."""
        return np.column_stack([
            self.starts[self.other_starts] != self.starts[:, None],
            self.ends[self.other_ends] != self.ends[:, None],
            np.ones(len(self.starts), bool),
        ])  # fmt: skip


def draw_examples(edges: Rows, random: np.random.Generator) -> Examples:
    stated, starts, ends = edges.T
    size = len(edges)
    swapped, generalised, reversing = random.random((3, size)) < 0.5
    swapped &= IS_SYMMETRIC[stated]
    starts, ends = np.where(swapped, ends, starts), np.where(swapped, starts, ends)
    relations = np.where(generalised, one_of(ENTAILS[stated], random), stated)
    other_starts, other_ends = random.integers(size, size=(2, size, TERM_SWAPS))
    is_reversed = reversing & ~IS_SYMMETRIC[stated]
    wrong = np.where(is_reversed, stated, one_of(~ENTAILS[stated], random))
    return Examples(relations, starts, ends, other_starts, other_ends, wrong, is_reversed)


def one_of(allowed: NDArray[np.bool_], random: np.random.Generator) -> Rows:
    """For each row, one of its true columns."""
    return np.argmax(allowed + random.random(allowed.shape), axis=1)
