"""The task's measure: the mean of the two classes' F1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.triples import Row
from dstdict.errors import InputError
from dstdict.model.phrases import spelling_key

Labels = NDArray[np.bool_]


@dataclass(frozen=True)
class Score:
    """The standard error is the paper's: that of a proportion among so many triples."""

    macro_f1: float
    standard_error: float
    triples: int

    def __str__(self) -> str:
        return f"{self.macro_f1:.4f} ± {self.standard_error:.4f}"


def labels_of(rows: Sequence[Row]) -> Labels:
    return np.array([row.label for row in rows], bool)


def macro_f1(truth: Labels, answers: Labels, weights: NDArray[np.float64] | None = None) -> float:
    true_no, false_yes, false_no, true_yes = np.bincount(2 * truth + answers, weights, 4)
    wrong = false_yes + false_no
    return float(np.mean([2 * n / (2 * n + wrong) for n in (true_no, true_yes) if n + wrong]))


def score(truth: Labels, answers: Labels) -> Score:
    f1 = macro_f1(truth, answers)
    return Score(f1, math.sqrt(f1 * (1 - f1) / len(truth)), len(truth))


def check_aligned(answers: Sequence[Row], truth: Sequence[Row], path: Path) -> None:
    """The paper's authors lost their entry to answers for the wrong split, cut to length."""
    remedy = "Predict the truth's own triples, in its order."
    if len(answers) != len(truth):
        problem = f"has {len(answers):,} triples, and the truth has {len(truth):,}"
        raise InputError(problem, remedy, path)
    for answer, true in zip(answers, truth, strict=True):
        found, expected = (",".join(map(spelling_key, row.triple)) for row in (answer, true))
        if found != expected:
            problem = f"has '{found}' where line {true.line} of the truth has '{expected}'"
            raise InputError(problem, remedy, path, answer.line)
