"""The cut-offs that a search tries."""

from typing import Annotated

from pydantic import Field

from dstdict.building.settings import Radius, Threshold
from dstdict.storage.schema import Schema

LEAST_LEARNED_SCORE = 0.2  # A phrase that scores less is not even suggested.
LearnedScore = Annotated[float, Field(ge=LEAST_LEARNED_SCORE, le=1)]


class Grid(Schema):
    radius: tuple[Radius, ...] = Field(
        default=(0.05, 0.1, 0.15, 0.2, 0.3, 0.4), min_length=1, max_length=100
    )
    threshold: tuple[Threshold, ...] = Field(
        default=(0.01, 0.025, 0.05, 0.1, 0.2, 0.5), min_length=1, max_length=100
    )
    learned: tuple[LearnedScore, ...] = Field(
        default=(0.25, 0.4, 0.6), min_length=1, max_length=100
    )
