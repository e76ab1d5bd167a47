"""What `gaps` found in a log. Every example is masked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Spelling:
    phrase: str
    count: int
    example: str


@dataclass(frozen=True)
class Gap:
    """An unmatched phrase. If it fits no value, `slot` and `value` are None."""

    phrase: str
    count: int  # This many utterances have it, in any of its spellings.
    example: str
    slot: str | None
    value: str | None
    confidence: float
    used_like: str | None  # It fits no value, but users say it where they say this slot's values.
    spellings: tuple[Spelling, ...]  # The commonest comes first, and is `phrase`.


@dataclass(frozen=True)
class SlotCoverage:
    slot: str
    matched: int  # utterances
    never_heard: tuple[str, ...]


@dataclass(frozen=True)
class Misfire:
    """An accepted entry that users mostly say of something else, as "dear" in "dear bot"."""

    phrase: str
    slot: str
    value: str
    count: int
    example: str


@dataclass(frozen=True)
class Gaps:
    lines: int
    matched: int
    slots: tuple[SlotCoverage, ...]
    phrases: tuple[Gap, ...]  # The most useful comes first.
    misfires: tuple[Misfire, ...]
