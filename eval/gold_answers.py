"""The gold lists as questions for the resolver, and the three measures taken on its answers."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from gold import GoldSlot, gold_slots

import dstdict
from dstdict.model.dictionary import bare_dictionary
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.space import Matrix

STRAYS = 20

Guess = tuple[str | None, float]
"""The value that a method would choose at the least caution, and its confidence."""


@dataclass
class AskedSlot:
    gold: GoldSlot
    built: dstdict.Dictionary
    strays: list[str]  # These are synonyms from other slots.

    @cached_property
    def bare(self) -> dstdict.Dictionary:
        """It has only the values, as a dictionary that was imported from a tool's schema does."""
        return bare_dictionary(self.gold.ontology)

    @cached_property
    def answers(self) -> dict[str, set[str]]:
        """Give each synonym the values that list it."""
        lists = self.gold.synonyms
        said = sorted(set().union(*lists.values()))
        return {answer: {value for value in lists if answer in lists[value]} for answer in said}


def asked_slots(kept_in: Path | None) -> list[AskedSlot]:
    """Build each slot from its name and values, unless an earlier run has left it in `kept_in`."""
    golds, chance, slots = gold_slots(), random.Random(0), []
    for number, gold in enumerate(golds):
        path = kept_in and kept_in / f"{number}.json"
        is_kept = path and path.exists()
        built = dstdict.Dictionary.load(path) if is_kept else dstdict.build(gold.ontology, path)
        others = [
            p for g in golds if g is not gold for p in sorted(set().union(*g.synonyms.values()))
        ]
        slots.append(AskedSlot(gold, built, chance.sample(others, STRAYS)))
    return [slot for slot in slots if slot.answers]


class Outcomes(NamedTuple):
    """One slot's confidences. An answer that no caution would let through has -1."""

    of_answers: np.ndarray
    is_right: np.ndarray
    of_strays: np.ndarray


def outcomes(slot: AskedSlot, guess: Callable[[str], Guess]) -> Outcomes:
    answers, strays = [*map(guess, slot.answers)], [*map(guess, slot.strays)]
    is_right = [
        value in own for (value, _), own in zip(answers, slot.answers.values(), strict=True)
    ]
    sure = (np.array([-1 if v is None else c for v, c in found]) for found in (answers, strays))
    return Outcomes(next(sure), np.array(is_right), next(sure))


def shares(found: Outcomes, cut_off: float) -> list[float]:
    """Right, wrong and taken."""
    is_chosen = found.of_answers >= cut_off
    right, wrong = (is_chosen & found.is_right).mean(), (is_chosen & ~found.is_right).mean()
    return [right, wrong, (found.of_strays >= cut_off).mean()]


def least_cut_off(slots: Sequence[Outcomes], most_wrong: float, most_taken: float) -> float:
    for cut_off in np.arange(0, 1, 0.01).round(2).tolist():
        _, wrong, taken = np.mean([shares(found, cut_off) for found in slots], axis=0)
        if wrong <= most_wrong and taken <= most_taken:
            return cut_off
    return 1.0


class RememberingEncoder(Encoder):
    """Each fold and each ablation asks for the same phrases again."""

    @cached_property
    def _known(self) -> dict[str, Matrix]:
        return {}

    def encode(self, phrases: Iterable[str], description: str = "") -> Matrix:
        if new := sorted(set(phrases) - self._known.keys()):
            self._known.update(zip(new, super().encode(new), strict=True))
        return np.array([self._known[phrase] for phrase in phrases])
