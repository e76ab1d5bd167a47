"""Joint goal accuracy, the challenge's schedule 2 and L2, and bootstrap intervals."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dstdict.tracking.dialogues import Belief, Dialogue, Label
from dstdict.tracking.services import is_in_play

Predictions = Sequence[Sequence[Belief]]
_RESAMPLES = 2_000


@dataclass(frozen=True)
class Schedule2:
    """Over the turns from the first in which a goal slot has come up."""

    turns: int
    accuracy: float
    l2: float


@dataclass(frozen=True)
class Scores:
    """Over all turns. `interval` is a 95% bootstrap interval over dialogues."""

    joint_goal_accuracy: float
    interval: tuple[float, float]
    l2: float
    slots: dict[str, float]
    schedule_2: Schedule2 | None


@dataclass(frozen=True)
class Gain:
    """A difference in joint goal accuracy, with a paired 95% bootstrap interval."""

    difference: float
    interval: tuple[float, float]


def top_value(probabilities: Mapping[str, float]) -> str | None:
    best = max(probabilities, key=probabilities.__getitem__, default=None)
    none = 1 - sum(probabilities.values())
    return None if best is None or probabilities[best] < none else best


def is_right(belief: Belief, label: Label, slot: str) -> bool:
    return top_value(belief.get(slot, {})) in label.goal.get(slot, (None,))


def is_jointly_right(belief: Belief, label: Label) -> bool:
    return all(is_right(belief, label, slot) for slot in {*belief, *label.goal})


def joint_l2(belief: Belief, label: Label) -> float:
    """The squared distance between the product of the slots' beliefs and the true goal."""
    right, squares = 1.0, 1.0
    for slot in sorted({*belief, *label.goal}):
        listed = belief.get(slot, {})
        none = max(0.0, 1 - sum(listed.values()))
        right *= max(listed.get(v, 0) for v in label.goal[slot]) if slot in label.goal else none
        squares *= none**2 + sum(probability**2 for probability in listed.values())
    return 1 - 2 * right + squares


def joint_hits(dialogues: Sequence[Dialogue], predictions: Predictions) -> list[list[bool]]:
    return [
        [is_jointly_right(*pair) for pair in zip(beliefs, dialogue.labels, strict=True)]
        for dialogue, beliefs in zip(dialogues, predictions, strict=True)
    ]


def score(dialogues: Sequence[Dialogue], predictions: Predictions, slots: Sequence[str]) -> Scores:
    hits = joint_hits(dialogues, predictions)
    labels = [label for dialogue in dialogues for label in dialogue.labels]
    turns = list(
        zip((belief for beliefs in predictions for belief in beliefs), labels, strict=True)
    )
    right = np.concatenate(hits)
    distances = np.array([joint_l2(*turn) for turn in turns])
    counted = np.array([bool(label.in_schedule_2) for label in labels])
    schedule_2 = None
    if counted.any():
        means = float(right[counted].mean()), float(distances[counted].mean())
        schedule_2 = Schedule2(int(counted.sum()), *means)
    return Scores(
        float(right.mean()),
        _interval(np.array([*map(sum, hits)]), hits),
        math.fsum(distances) / len(turns),
        _slot_accuracies(dialogues, predictions, slots),
        schedule_2,
    )


def _slot_accuracies(
    dialogues: Sequence[Dialogue], predictions: Predictions, slots: Sequence[str]
) -> dict[str, float]:
    """A slot is scored on the turns in which it is in play."""
    in_play = cache(lambda services: [slot for slot in slots if is_in_play(slot, services)])
    hits: dict[str, list[bool]] = {slot: [] for slot in slots}
    for dialogue, beliefs in zip(dialogues, predictions, strict=True):
        for turn, label, belief in zip(dialogue.turns, dialogue.labels, beliefs, strict=True):
            for slot in in_play(turn.services):
                hits[slot].append(is_right(belief, label, slot))
    return {slot: sum(own) / len(own) for slot, own in hits.items() if own}


def gain(hits: list[list[bool]], baseline: list[list[bool]]) -> Gain:
    differences = np.subtract([*map(sum, hits)], [*map(sum, baseline)])
    return Gain(float(differences.sum() / sum(map(len, hits))), _interval(differences, hits))


def _interval(counts: NDArray[np.int64], hits: list[list[bool]]) -> tuple[float, float]:
    """Whole dialogues are resampled, since an error in one turn lasts into the next."""
    lengths, random = np.array([*map(len, hits)]), np.random.default_rng(0)
    samples = (random.integers(len(hits), size=len(hits)) for _ in range(_RESAMPLES))
    low, high = np.percentile([counts[s].sum() / lengths[s].sum() for s in samples], [2.5, 97.5])
    return float(low), float(high)
