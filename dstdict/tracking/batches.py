"""Dialogues as arrays, and batches of them as tensors.

Values that nobody has mentioned look alike to the tracker, so it keeps a state only for
*candidates*: for each slot "none", `dontcare`, one that stands for all unmentioned values, and
each value from the turn of its first mention on. The work does not grow with the ontology.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from dstdict.model.ontology import DONTCARE, Ontology
from dstdict.tracking.dialogues import Label
from dstdict.tracking.features import Bags

NONE, ANY, UNMENTIONED, MENTIONED = KINDS = range(4)
Integers = NDArray[np.int64]


class Candidates:
    """One dialogue's candidates, in order of arrival. A slot's three fixed ones come first."""

    def __init__(self, ontology: Ontology) -> None:
        self.values = {name: slot.values for name, slot in ontology.filled_slots.items()}
        self.slot_numbers = {name: number for number, name in enumerate(self.values)}
        self.slots = [number for number in range(len(self.values)) for _ in range(MENTIONED)]
        self.kinds = [NONE, ANY, UNMENTIONED] * len(self.values)
        self.arrivals = [0] * len(self.slots)
        self.rows = {(s, DONTCARE): self.fixed(s, ANY) for s in self.values}

    def fixed(self, slot: str, kind: int) -> int:
        return MENTIONED * self.slot_numbers[slot] + kind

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
                number = candidates.slot_numbers[owner[0]] if owner else 0
            for feature, weight in bag.items():
                if feature in vocabulary:
                    entries.append((turn, len(owner), number, vocabulary[feature]))
                    weights.append(weight)
    targets = np.full((len(turns), len(candidates.values)), -1)
    for turn, label in enumerate(labels):
        targets[turn] = [candidates.target(slot, label, turn) for slot in candidates.values]
    table = np.array(entries, np.int32).reshape(-1, 4)
    return Encoded(
        candidates, first_turn, len(turns), table, np.array(weights, np.float32), targets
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

    def to(self, device: torch.device) -> Self:
        return type(self)(*(getattr(self, field.name).to(device) for field in fields(self)))


def collate(dialogues: Sequence[Encoded]) -> Batch:
    slots, length = len(dialogues[0].candidates.values), max(d.length for d in dialogues)
    first_rows = np.cumsum([0, *(len(d.candidates.slots) for d in dialogues)])
    groups = len(dialogues) * slots
    bags_a_turn = len(dialogues) + groups + first_rows[-1]
    bags, targets = [], np.full((length, len(dialogues), slots), -1)
    for i, dialogue in enumerate(dialogues):
        turn, level, owner, _ = dialogue.entries.T
        first = np.array([i, len(dialogues) + i * slots, len(dialogues) + groups + first_rows[i]])
        bags.append(turn * bags_a_turn + first[level] + owner)
        known = dialogue.targets >= 0
        targets[: dialogue.length, i] = np.where(known, dialogue.targets + first_rows[i], -1)
    bag = np.concatenate(bags)
    order = np.argsort(bag, kind="stable")
    arrivals = np.concatenate([np.subtract(d.candidates.arrivals, d.first_turn) for d in dialogues])
    arrays = (
        np.concatenate([d.entries[:, 3] for d in dialogues])[order].astype(np.int64),
        np.concatenate([d.weights for d in dialogues])[order],
        np.searchsorted(bag[order], np.arange(length * bags_a_turn)),
        np.concatenate([np.add(d.candidates.slots, i * slots) for i, d in enumerate(dialogues)]),
        np.concatenate([d.candidates.kinds for d in dialogues]),
        np.arange(length)[:, None] >= arrivals,
        targets.reshape(length, groups),
    )
    return Batch(*map(torch.from_numpy, arrays))
