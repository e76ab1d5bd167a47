"""Dialogues. What a live system has (`Turn`) is kept apart from what it is scored on (`Label`)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Split = Literal["train", "dev", "test"]
SPLITS: tuple[Split, ...] = ("train", "dev", "test")

Belief = dict[str, dict[str, float]]
"""Probabilities by slot and value. What is left of a slot's probability is "none"."""


class Act(NamedTuple):
    act: str
    slot: str = ""
    value: str = ""


@dataclass(frozen=True)
class Turn:
    """What the system said, as acts or as text, and what it then heard, likeliest first."""

    heard: tuple[tuple[str, float], ...]
    acts: tuple[Act, ...] = ()
    prompt: str = ""
    services: tuple[str, ...] = ()  # The turn is about these, or else about every slot.

    @property
    def text(self) -> str:
        return self.heard[0][0] if self.heard else ""


@dataclass(frozen=True)
class Label:
    """The user's goal after a turn. Any one of a slot's spellings is right."""

    goal: Mapping[str, tuple[str, ...]]
    in_schedule_2: bool | None = None


@dataclass(frozen=True)
class Dialogue:
    id: str
    turns: tuple[Turn, ...]
    labels: tuple[Label, ...]
    split: Split | None = None

    def informing(self) -> Iterator[tuple[Turn, list[tuple[str, str]]]]:
        """Each turn, with the `(slot, value)` pairs that it adds to the goal."""
        before: Mapping[str, tuple[str, ...]] = {}
        for turn, label in zip(self.turns, self.labels, strict=True):
            goal = label.goal
            changed = [slot for slot in goal if goal[slot][0] not in before.get(slot, ())]
            yield turn, [(slot, goal[slot][0]) for slot in changed]
            before = goal


def n_best(hypotheses: list[tuple[str, float]]) -> tuple[tuple[str, float], ...]:
    """Likeliest first, with weights that sum to one."""
    total = sum(weight for _, weight in hypotheses)
    weighted = [(text, w / total if total else 1 / len(hypotheses)) for text, w in hypotheses]
    return tuple(sorted(weighted, key=lambda hypothesis: -hypothesis[1]))


def split_named(name: str) -> Split | None:
    """The split that a word such as `validate` means."""
    names: dict[str, Split] = {"train": "train", "training": "train", "test": "test"}
    names |= dict.fromkeys(("dev", "development", "val", "valid", "validate", "validation"), "dev")
    return names.get(name.strip().lower())
