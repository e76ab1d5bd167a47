"""How well cosines rank word pairs that people have scored, as in SimLex-999."""

import logging
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dstdict.errors import InputError, some_of
from dstdict.storage.tables import below_header, loose_rows
from dstdict.vectors.space import Matrix

log = logging.getLogger(__name__)

ScoredPair = tuple[str, str, float]

_COLUMNS = [r"(word|term|w)[ _]?1", r"(word|term|w)[ _]?2", r"score|sim\w*|rating|human.*"]
_NUMBER = re.compile(r"[-+]?\d*+[.,]?+\d*+(?<=\d)(e[-+]?\d{1,2})?", re.IGNORECASE)
_LAYOUT = "Write two words and a number on each line."


@dataclass(frozen=True)
class Similarity:
    """Spearman's correlation on the `covered` pairs, whose words both have vectors."""

    spearman: float
    pairs: int
    covered: int


def read_benchmark(path: Path) -> list[ScoredPair]:
    """Two words a line, and a score: the column of that name, or else the first of numbers."""
    listed = loose_rows(path)
    named = below_header(listed, _COLUMNS, 3) or []
    headed = any(_NUMBER.fullmatch(score) for _, (_, _, score) in named)
    rows = named if headed else listed
    column = next((i for _, c in rows for i in range(2, len(c)) if _NUMBER.fullmatch(c[i])), 0)
    if not column:
        raise InputError("has no scored pairs", _LAYOUT, path)
    pairs: list[ScoredPair] = []
    for line, cells in rows:
        score = "".join(cells[column : column + 1])
        if _NUMBER.fullmatch(score) and all(cells[:2]):
            pairs.append((cells[0], cells[1], float(score.replace(",", "."))))
        elif pairs or headed:  # or else it is a title, or a header of other names
            raise InputError("no score, or no word", _LAYOUT, path, line)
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
    if skipped := ["/".join(pairs[i][:2]) for i in np.flatnonzero(~covered).tolist()]:
        log.info("These pairs are left out, as a word has no vector: %s.", some_of(skipped))
    return Similarity(float(spearmanr(cosines, scores).statistic), len(pairs), int(covered.sum()))
