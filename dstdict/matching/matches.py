"""What the matcher finds."""

from typing import NamedTuple


class Match(NamedTuple):
    """`text[start:end]` names `value`."""

    slot: str
    value: str
    start: int
    end: int
    negated: bool


class SlotName(NamedTuple):
    slot: str
    start: int
    end: int
