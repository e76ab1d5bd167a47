"""Attract-Repel (Mrkšić et al., 2017), which sets each pair against its batch.

A synonym pair should be nearer, by `attract_margin`, than either word is to its nearest other word
in the batch. An antonym pair should be further apart, by `repel_margin`, than either is from its
furthest. Where the paper has AdaGrad, we take plain steps that shrink to nothing.
"""

import numpy as np
from pydantic import Field

from dstdict.progress import track
from dstdict.storage.schema import Schema
from dstdict.vectors.space import Matrix, Rows, unit_length


class AttractRepelSettings(Schema):
    attract_margin: float = Field(default=0.3, ge=0, le=2)
    repel_margin: float = Field(default=0.0, ge=0, le=2)
    anchor: float = Field(default=1.0, ge=0, le=10)
    rate: float = Field(default=0.02, gt=0, le=1)
    batch: int = Field(default=16, ge=2, le=4_096)
    epochs: int = Field(default=2, ge=1, le=1_000)


def attract_repel(
    matrix: Matrix, attracted: Rows, repelled: Rows, settings: AttractRepelSettings
) -> Matrix:
    random = np.random.default_rng(0)
    vectors = matrix.copy()
    batches = 1 + max(len(attracted), len(repelled)) // settings.batch
    for epoch in track(range(settings.epochs), "Attract-Repel"):
        rate = settings.rate * (1 - epoch / settings.epochs)
        synonyms, antonyms = (
            np.array_split(random.permutation(pairs), batches) for pairs in (attracted, repelled)
        )
        for near, far in zip(synonyms, antonyms, strict=True):
            for pairs, sign, margin in (
                (near, 1, settings.attract_margin),
                (far, -1, settings.repel_margin),
            ):
                rows = pairs.T.ravel()
                batch = unit_length(vectors[rows])
                pull = _pull(batch, rows, sign, margin) + settings.anchor * (matrix[rows] - batch)
                pull -= np.einsum("ij,ij->i", pull, batch)[:, None] * batch
                # A word that is in several pairs takes all of its pulls.
                vectors[rows] += rate * ((rows[:, None] == rows) @ pull)
    return unit_length(vectors)


def _pull(batch: Matrix, rows: Rows, sign: int, margin: float) -> Matrix:
    """The hinge loss's downhill direction. The batch's halves are the pairs' two words."""
    if len(rows) < 4:
        return np.zeros_like(batch)
    words = np.arange(len(rows))
    mates = np.roll(words, len(rows) // 2)
    cosines = sign * batch @ batch.T
    others = np.where((rows[:, None] == rows) | (rows[mates, None] == rows), -np.inf, cosines)
    violating = words[margin + others.max(axis=1) > cosines[words, mates]]
    links = np.zeros_like(cosines)
    links[violating, mates[violating]] = sign
    links[violating, others[violating].argmax(axis=1)] = -sign
    return (links + links.T) @ batch
