"""Dialogues as arrays, and batches of them as tensors.

Values that nobody has mentioned look alike to the tracker, so it keeps a state only for
*candidates*: for each slot "none", `dontcare`, one that stands for all unmentioned values, and
each value from the turn of its first mention on. The work does not grow with the ontology.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from dstdict.model.ontology import DONTCARE, Slot
from dstdict.tracking.dialogues import Label
from dstdict.tracking.features import Bags

NONE, ANY, UNMENTIONED, MENTIONED = KINDS = range(4)
Integers = NDArray[np.int64]


class Candidates:
    """One dialogue's candidates, in order of arrival. A slot's three fixed ones come first."""

    def __init__(self, slots: Mapping[str, Slot], by_service: bool = False) -> None:
        self.by_service, self._described = by_service, slots
        self.values: dict[str, Collection[str]] = {}
        self.slot_numbers: dict[str, int] = {}
        self.first_turns: dict[str, int] = {}
        self._first_rows: dict[str, int] = {}
        self.slots: list[int] = []
        self.kinds: list[int] = []
        self.arrivals: list[int] = []
        self.rows: dict[tuple[str, str], int] = {}
        for name in () if by_service else slots:
            self.slot_number(name, 0)

    def slot_number(self, slot: str, turn: int) -> int:
        """By service, a slot has no candidates until it first comes into play."""
        if slot not in self.values:
            number = self.slot_numbers[slot] = len(self.values)
            self.values[slot], self.first_turns[slot] = self._described[slot].values, turn
            self._first_rows[slot] = len(self.slots)
            self.rows[slot, DONTCARE] = self.fixed(slot, ANY)
            self.slots += [number] * MENTIONED
            self.kinds += [NONE, ANY, UNMENTIONED]
            self.arrivals += [0] * MENTIONED
        return self.slot_numbers[slot]

    def fixed(self, slot: str, kind: int) -> int:
        return self._first_rows[slot] + kind

    def row(self, slot: str, value: str, turn: int) -> int:
        if (slot, value) not in self.rows:
            self.rows[slot, value] = len(self.slots)
            self.slots.append(self.slot_numbers[slot])
            self.kinds.append(MENTIONED)
            self.arrivals.append(turn)
        return self.rows[slot, value]

    def target(self, slot: str, label: Label, turn: int) -> int:
        """The row that is right, or -1 where the label is outside the ontology."""
        if slot not in label.goal:
            return self.fixed(slot, NONE)
        rows = (self.rows.get((slot, value)) for value in label.goal[slot])
        if arrived := [row for row in rows if row is not None and self.arrivals[row] <= turn]:
            return arrived[0]
        is_known = any(value in self.values[slot] for value in label.goal[slot])
        return self.fixed(slot, UNMENTIONED) if is_known else -1


@dataclass(frozen=True)
class Encoded:
    """A dialogue's features as rows of (turn, level, owner, feature), each with a weight."""

    candidates: Candidates
    first_turn: int
    length: int
    entries: NDArray[np.int32]
    weights: NDArray[np.float32]
    targets: Integers
    in_play: NDArray[np.bool_]  # [turn, slot]


def encode(
    turns: Sequence[Bags],
    vocabulary: Mapping[str, int],
    candidates: Candidates,
    labels: Sequence[Label] = (),
    first_turn: int = 0,
) -> Encoded:
    entries, weights = [], []
    for turn, bags in enumerate(turns):
        for owner, bag in bags.items():
            if len(owner) == 2:
                number = candidates.row(owner[0], owner[1], first_turn + turn)
            else:
                number = candidates.slot_number(owner[0], first_turn + turn) if owner else 0
            for feature, weight in bag.items():
                if feature in vocabulary:
                    entries.append((turn, len(owner), number, vocabulary[feature]))
                    weights.append(weight)
    targets = np.full((len(turns), len(candidates.values)), -1)
    in_play = np.ones(targets.shape, np.bool_)
    for turn, bags in enumerate(turns if candidates.by_service else ()):
        in_play[turn] = [(slot,) in bags for slot in candidates.values]
    for turn, label in enumerate(labels):
        targets[turn] = [candidates.target(slot, label, turn) for slot in candidates.values]
    targets[~in_play] = -1
    table = np.array(entries, np.int32).reshape(-1, 4)
    return Encoded(
        candidates, first_turn, len(turns), table, np.array(weights, np.float32), targets, in_play
    )


@dataclass(frozen=True)
class Batch:
    """A *group* is one dialogue's slot. A turn's bags are the dialogues', groups' and rows'."""

    features: torch.Tensor
    weights: torch.Tensor
    bag_starts: torch.Tensor
    groups: torch.Tensor  # [row]
    kinds: torch.Tensor  # [row]
    arrived: torch.Tensor  # [turn, row]
    targets: torch.Tensor  # [turn, group]
    in_play: torch.Tensor  # [turn, dialogue, slot]

    def to(self, device: torch.device) -> Self:
        return type(self)(*(getattr(self, field.name).to(device) for field in fields(self)))


def collate(dialogues: Sequence[Encoded]) -> Batch:
    slots = max(1, *(len(d.candidates.values) for d in dialogues))
    length = max(d.length for d in dialogues)
    first_rows = np.cumsum([0, *(len(d.candidates.slots) for d in dialogues)])
    groups = len(dialogues) * slots
    bags_a_turn = len(dialogues) + groups + first_rows[-1]
    bags, targets = [], np.full((length, len(dialogues), slots), -1)
    in_play = np.ones(targets.shape, np.bool_)
    for i, dialogue in enumerate(dialogues):
        turn, level, owner, _ = dialogue.entries.T
        first = np.array([i, len(dialogues) + i * slots, len(dialogues) + groups + first_rows[i]])
        bags.append(turn * bags_a_turn + first[level] + owner)
        known = dialogue.targets >= 0
        own = np.s_[: dialogue.length, i, : known.shape[1]]
        targets[own] = np.where(known, dialogue.targets + first_rows[i], -1)
        in_play[own] = dialogue.in_play
    bag = np.concatenate(bags)
    order = np.argsort(bag, kind="stable")
    arrivals = np.concatenate([np.subtract(d.candidates.arrivals, d.first_turn) for d in dialogues])
    arrays = (
        np.concatenate([d.entries[:, 3] for d in dialogues])[order].astype(np.int64),
        np.concatenate([d.weights for d in dialogues])[order],
        np.searchsorted(bag[order], np.arange(length * bags_a_turn)),
        np.array([i * slots + n for i, d in enumerate(dialogues) for n in d.candidates.slots], int),
        np.array([kind for d in dialogues for kind in d.candidates.kinds], int),
        np.arange(length)[:, None] >= arrivals,
        targets.reshape(length, groups),
        in_play,
    )
    return Batch(*map(torch.from_numpy, arrays))
