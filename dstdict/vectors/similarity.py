"""How well cosines rank word pairs that people have scored, as in SimLex-999."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dstdict.errors import InputError
from dstdict.files import read_lines
from dstdict.text import tidy
from dstdict.vectors.space import Matrix

ScoredPair = tuple[str, str, float]


@dataclass(frozen=True)
class Similarity:
    """Spearman's correlation on the `covered` pairs, whose words both have vectors."""

    spearman: float
    pairs: int
    covered: int


def read_benchmark(path: Path) -> list[ScoredPair]:
    """Two words a line, and then the first column that is a number."""
    pairs: list[ScoredPair] = []
    for number, line in read_lines(path):
        separator = next((mark for mark in "\t;," if mark in line), None)
        fields = [tidy(field).strip('"') for field in line.split(separator)]
        scores = [f for f in fields[2:] if re.fullmatch(r"-?\d*[.,]?\d+(e-?\d+)?", f, re.I)]
        if scores:
            pairs.append((fields[0], fields[1], float(scores[0].replace(",", "."))))
        elif pairs and any(fields):
            raise InputError("no score", "Write two words and a number.", path, number)
    if not pairs:
        raise InputError("has no scored pairs", "Write two words and a number a line.", path)
    return pairs


def score_similarity(
    embed: Callable[[Sequence[str]], Matrix], pairs: Sequence[ScoredPair]
) -> Similarity:
    from scipy.stats import spearmanr

    first, second = (embed([str(pair[side]) for pair in pairs]) for side in (0, 1))
    covered = first.any(axis=1) & second.any(axis=1)
    cosines = np.einsum("ij,ij->i", first, second)[covered]
    scores = np.array([score for _, _, score in pairs])[covered]
    if len(set(scores)) < 2 or math.isclose(np.ptp(cosines), 0):
        problem = f"the vectors cover {covered.sum()} of {len(pairs)} pairs, too few to rank"
        raise InputError(problem, "Check that both files are in one language.")
    return Similarity(float(spearmanr(cosines, scores).statistic), len(pairs), int(covered.sum()))
