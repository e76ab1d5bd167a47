"""All pairs of unit vectors within a radius, a tile at a time: never an all-pairs matrix.

A large search first screens on sketches. A vector's sketch is its leading principal components,
and then the length of the rest. By Cauchy and Schwarz, two sketches' product is at least the
vectors' own, so the screen loses no pair. On a processor the sketches are also rounded to bytes,
with a margin that loses none either. What passes is confirmed on the whole vectors.
"""

from collections.abc import Iterator

import numpy as np

from dstdict.progress import track
from dstdict.vectors.engines import Engine, NumpyEngine
from dstdict.vectors.neighbours import canonical, no_pairs, pair_cosines
from dstdict.vectors.screens import ByteScreen, FloatScreen, Screen
from dstdict.vectors.space import Matrix, Rows, principal_axes

_TILES_A_ROUND = 8
_WORTH_SKETCHING = 5e7  # pairs
_SAMPLE, _TRIAL = 8_192, 1_500  # rows, to find the axes and to try each width
# Confirming a pair costs as much as so many full products within a tile, in floats and in bytes.
_COST_IN_FLOATS, _COST_IN_BYTES = 150, 900


class Search:
    def __init__(
        self, matrix: Matrix, radius: float, queries: int, engine: Engine | None = None
    ) -> None:
        """`queries` is about how many rows will be searched for."""
        self.matrix, self.floor, self.engine = matrix, 1 - radius, engine or NumpyEngine()
        self.is_large = queries * len(matrix) >= _WORTH_SKETCHING
        self.screen = self._screen()

    def _screen(self) -> Screen:
        matrix, floor = self.matrix, self.floor
        if not self.is_large:
            return FloatScreen(matrix, floor, self.engine)
        if isinstance(self.engine, NumpyEngine):
            sketches = _sketches(matrix, floor - ByteScreen.USUAL_SLACK, _COST_IN_BYTES)
            return ByteScreen(sketches, floor)
        return FloatScreen(_sketches(matrix, floor, _COST_IN_FLOATS), floor, self.engine)

    def between(self, left: Rows, right: Rows) -> Rows:
        """Each pair of a `left` row and a `right` row within the radius."""
        left_tiles = [(rows, self.screen.columns(rows)) for rows in _tiles(left, self.engine.tile)]

        def search_tile(right_rows: Rows) -> Rows:
            found, right_tile = [no_pairs()], self.screen.rows(right_rows)
            for left_rows, left_tile in left_tiles:
                places = self.screen.passing(right_tile, left_tile)
                second, first = np.divmod(places, len(left_rows))
                found.append(np.column_stack([left_rows[first], right_rows[second]]))
            pairs = np.concatenate(found)
            return pairs[pair_cosines(self.matrix, pairs) >= self.floor]

        spread = self.engine.spread if self.is_large else map
        return np.concatenate([no_pairs(), *spread(search_tile, _tiles(right, self.engine.tile))])

    def reachable(self, seeds: Rows) -> Rows:
        """The pairs within the radius that a chain of such pairs connects to a seed.

        The search spreads outward, and compares no two rows in two rounds.
        """
        found = [no_pairs()]
        unsearched = np.ones(len(self.matrix), bool)
        waiting = np.zeros(len(self.matrix), bool)
        waiting[seeds] = True
        at_once = _TILES_A_ROUND * self.engine.tile

        def rounds() -> Iterator[Rows]:
            while len(rows := np.flatnonzero(waiting & unsearched)[:at_once]):
                yield rows

        for rows in track(rounds(), "Finding words' neighbours", size=len):
            pairs = self.between(rows, np.flatnonzero(unsearched))
            unsearched[rows] = False
            waiting[pairs[:, 1]] = True
            found.append(pairs)
        return canonical(np.concatenate(found))


def _tiles(rows: Rows, size: int) -> list[Rows]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _sketches(matrix: Matrix, floor: float, cost_of_confirming: float) -> Matrix:
    """Of the width that makes screening and confirming cheapest on a sample."""
    sample, dimensions = matrix[:: max(1, len(matrix) // _SAMPLE)], matrix.shape[1]
    axes = principal_axes(sample)
    trial = sample[:: max(1, len(sample) // _TRIAL)]

    def cost(width: int) -> float:
        sketched = _sketch(trial, axes[:, : width - 1])
        passing = np.mean(sketched[::2] @ sketched[1::2].T >= floor)
        return width + passing * cost_of_confirming * dimensions

    best, least = None, float(dimensions)
    for width in range(16, dimensions, 16):
        if width < least and (found := cost(width)) < least:  # A width costs at least itself.
            best, least = width, found
    return matrix if best is None else _sketch(matrix, axes[:, : best - 1])


def _sketch(matrix: Matrix, axes: Matrix) -> Matrix:
    sketches = matrix @ np.pad(axes, ((0, 0), (0, 1)))
    sketches[:, -1] = np.sqrt((1 - np.einsum("ij,ij->i", sketches, sketches)).clip(0) + 1e-6)
    return sketches
