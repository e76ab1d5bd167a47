"""The cut-offs that a search tries."""

from pydantic import Field

from dstdict.building.settings import Radius, Threshold
from dstdict.storage.schema import Schema


class Grid(Schema):
    radius: tuple[Radius, ...] = Field(
        default=(0.05, 0.1, 0.15, 0.2, 0.3, 0.4), min_length=1, max_length=100
    )
    threshold: tuple[Threshold, ...] = Field(
        default=(0.01, 0.025, 0.05, 0.1, 0.2, 0.5), min_length=1, max_length=100
    )
