"""Attributes that tell two values apart, as material for a clarifying question.

The classifier alone would say yes to much that is merely associated with a term. So an attribute
must also be stated of the term, by its gloss or by several edges, and not be stated of the other.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from dstdict.attributes.features.base import Measures
from dstdict.attributes.glossary import Entry, Meaning, look_up
from dstdict.attributes.knowledge import Knowledge
from dstdict.attributes.terms import UNKNOWN
from dstdict.bundles import Arrays
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.text import tokens
from dstdict.vectors.space import Rows

_FROM_A_GLOSS, _FROM_A_FACT, _ENOUGH_SUPPORT = 1.0, 0.5, 1.0
_FAMILIAR = 3.0  # Zipf frequency
_SAME_THING = 0.8  # cosine
_STEM = 4  # letters
_SENSE_PRIOR = 0.02
_EMPTY_WORDS = frozenset(
    """act activity another anything area become call called certain characteristic
    characterized consist consisting contain containing design designed device equal equipment
    especially etc form general generally get give go good great group have include including
    involving item kind like made make many much number object often one part particular people
    person piece place provide providing purpose put quality relate relating several similar
    someone something sometimes sort specific state take thing two type typically use used usual
    usually various way well within without""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Attribute:
    attribute: str
    score: float
    evidence: str


@dataclass(frozen=True)
class Contrast:
    """For each of two values, what it has and the other lacks, best first."""

    values: tuple[str, str]
    attributes: tuple[list[Attribute], list[Attribute]]


@dataclass(frozen=True)
class _Claim:
    word: str
    support: float
    evidence: str


class Contraster:
    def __init__(
        self, knowledge: Knowledge, glossary: Arrays, judge: Callable[[Rows], Measures]
    ) -> None:
        self.terms, self.vectors, self.judge = knowledge.terms, knowledge.vectors, judge
        self.entry: Callable[[int], Entry] = cache(lambda term: look_up(glossary, term))

    def contrast(self, values: dict[str, int], about: str, count: int) -> list[Contrast]:
        """The words of `about`, with the other values, select each value's sense."""
        context = [row for row, _ in self._telling_words(about)]
        claims = {
            term: self._claims(term, [*context, *(t for t in values.values() if t != term)])
            for term in values.values()
        }

        def apart(term: int, other: int) -> list[Attribute]:
            return self._apart(term, other, claims[term], claims[other], [*values.values()])[:count]

        return [
            Contrast((a, b), (apart(values[a], values[b]), apart(values[b], values[a])))
            for a, b in combinations(values, 2)
        ]

    def _apart(
        self,
        term: int,
        other: int,
        own: dict[int, _Claim],
        others: dict[int, _Claim],
        values: list[int],
    ) -> list[Attribute]:
        stated = [row for row, claim in own.items() if claim.support >= _ENOUGH_SUPPORT]
        candidates = [row for row in stated if not self._is_among(row, [*others, *values])]
        scores = self.judge(
            np.array([(term, other, row) for row in candidates], np.intp).reshape(-1, 3)
        )
        ranked = sorted(
            zip(candidates, scores.tolist(), strict=True), key=lambda c: -c[1] * own[c[0]].support
        )
        kept: dict[int, Attribute] = {}
        for row, score in ranked:
            if score > 0 and not self._is_among(row, [*kept]):
                kept[row] = Attribute(own[row].word, round(score, 3), own[row].evidence)
        return list(kept.values())

    def _is_among(self, row: int, rows: list[int]) -> bool:
        return bool(rows) and self.vectors.cosines(rows, row).max() >= _SAME_THING

    def _claims(self, term: int, context: list[int]) -> dict[int, _Claim]:
        entry = self.entry(term)
        meaning = max(entry.meanings, key=lambda m: self._fit(m, context), default=None)
        statements = [(_FROM_A_GLOSS, meaning.gloss, meaning.gloss)] if meaning else []
        statements += [(_FROM_A_FACT, what, f"{how} {what}") for how, what in entry.facts]
        names = {
            word
            for name in (self.terms.roots[term], *(meaning.synonyms if meaning else ()))
            for word in name.split()
        }
        found: dict[int, list[_Claim]] = defaultdict(list)
        for support, text, evidence in statements:
            for row, word in dict(self._telling_words(text)).items():
                if not any(word[:_STEM] == name[:_STEM] for name in names):
                    found[row].append(_Claim(word, support, evidence))
        return {
            row: _Claim(claims[0].word, min(2, sum(c.support for c in claims)), claims[0].evidence)
            for row, claims in found.items()
        }

    def _telling_words(self, text: str) -> Iterator[tuple[int, str]]:
        for word in tokens(text):
            row = self.terms.row(word)
            if row == UNKNOWN or is_function_word(word, "en"):
                continue
            meanings = self.entry(row).meanings
            is_empty = {word, self.terms.roots[row]} & _EMPTY_WORDS
            if (
                meanings
                and meanings[0].pos != "r"
                and not is_empty
                and zipf(word, "en") >= _FAMILIAR
            ):
                yield row, word

    def _fit(self, meaning: Meaning, context: list[int]) -> float:
        text = " ".join([meaning.gloss, *meaning.hypernyms, *meaning.synonyms])
        rows = np.array([*dict(self._telling_words(text))], np.intp)
        if not len(rows) or not context:
            return meaning.share - 1
        likeness = self.vectors.cosines(rows[:, None], context).mean(axis=1)
        return float(np.sort(likeness)[-3:].mean()) + _SENSE_PRIOR * math.log(meaning.share + 0.01)
