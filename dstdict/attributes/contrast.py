"""Attributes that tell two values apart, as material for a clarifying question.

The classifier alone would say yes to much that is merely associated with a term. So an attribute
must also be stated of the term, and not be stated of the other.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from dstdict.attributes.claims import Claim, ClaimFinder, same_stem
from dstdict.attributes.features.base import Measures
from dstdict.vectors.space import Rows

_SAME_THING, _SAME_WORD = 0.8, 0.9  # cosines; `morning` and `evening` lie between
_CREDIT_FOR_DEFINING = 0.4  # added to the classifier's score


@dataclass(frozen=True)
class Attribute:
    """`attribute` is the word that was judged, and `phrase` is how to show it."""

    attribute: str
    phrase: str
    score: float
    evidence: str


@dataclass(frozen=True)
class Contrast:
    """For each of two values, what it has and the other lacks, best first."""

    values: tuple[str, str]
    attributes: tuple[list[Attribute], list[Attribute]]


def contrast_values(
    values: dict[str, int],
    about: str,
    count: int,
    finder: ClaimFinder,
    judge: Callable[[Rows], Measures],
) -> list[Contrast]:
    """The words of `about`, with the other values, select each value's sense."""
    terms = [*values.values()]
    context = finder.context(terms, about)
    claims = {term: finder.claims(term, context) for term in terms}
    triples = [
        (term, other, row)
        for term in claims
        for other in claims
        for row in claims[term]
        if row not in terms
        and finder.closeness(row, [*claims[other], other, *context.topic]) < _SAME_WORD
    ]
    scored: dict[tuple[int, int], dict[int, float]] = {(a, b): {} for a in terms for b in terms}
    scores = judge(np.array(triples, np.intp).reshape(-1, 3)).tolist()
    for (term, other, row), score in zip(triples, scores, strict=True):
        scored[term, other][row] = score + _CREDIT_FOR_DEFINING * claims[term][row].is_defining

    def apart(value: str, other: str) -> list[Attribute]:
        return _best(scored[values[value], values[other]], claims[values[value]], finder)[:count]

    return [Contrast((a, b), (apart(a, b), apart(b, a))) for a, b in combinations(values, 2)]


def _best(
    scores: dict[int, float], claims: dict[int, Claim], finder: ClaimFinder
) -> list[Attribute]:
    """Those above zero, each thing once."""
    kept: dict[int, Attribute] = {}
    for row in sorted(scores, key=scores.__getitem__, reverse=True):
        claim = claims[row]
        is_repeated = finder.closeness(row, [*kept]) >= _SAME_THING or any(
            claim.phrase == a.phrase or same_stem(claim.word, a.attribute) for a in kept.values()
        )
        if scores[row] > 0 and not is_repeated:
            kept[row] = Attribute(claim.word, claim.phrase, round(scores[row], 3), claim.evidence)
    return list(kept.values())
