"""Choosing a value by what an answer means, where no list has its words."""

from math import exp
from typing import NamedTuple

from dstdict.languages.answers import wording_in
from dstdict.languages.negation import negation_in
from dstdict.lexicon.numbers import numbers_in
from dstdict.model.phrases import contains
from dstdict.resolving.answers import trimmed
from dstdict.resolving.choices import Choice
from dstdict.resolving.measures import SlotMeasurer
from dstdict.resolving.resolution import Reading
from dstdict.resolving.scorer import Scorer

_ALIKE = 0.9  # A second value with this share of the first one's chance fits as well.
# A cue is part of an idiom if the answer fits the value this much better with it, in log odds:
# "no rush" is nearer to `low` than "rush" is.
_IDIOM = 1.0
# It is one too if the denied words alone are less clear than this, and than the whole answer:
# "cost much" lies between `cheap` and `expensive`, and "doesn't cost much" does not.
_CLEAR = 0.75


class _Guess(NamedTuple):
    reading: Reading
    log_odds: dict[str, float]


class ByMeaning:
    def __init__(self, measurer: SlotMeasurer, scorer: Scorer, language: str) -> None:
        self._measurer, self._scorer, self._language = measurer, scorer, language
        self.nearness = measurer.nearness

    def read(self, clauses: list[list[str]], doubt: float = 0.0) -> Reading:
        """Read the answer as it stands and, if it denies something, as the denial of that.

        "Nothing too swanky" may be an idiom for `cheap`, or `expensive` negated. `doubt` is taken
        from every value's log odds.
        """
        whole = self._guess(" ".join(word for clause in clauses for word in clause), doubt)
        if not (denied := self._denied(clauses)):
            return whole.reading
        part = self._guess(denied, doubt)
        negated, value = part.reading._replace(negated=True), whole.reading.value
        if value is None or value not in part.log_odds:
            return max(whole.reading, negated, key=lambda reading: reading.confidence)
        is_clear = negated.confidence >= min(_CLEAR, whole.reading.confidence)
        if is_clear and whole.log_odds[value] < part.log_odds[value] + _IDIOM:
            return negated  # Whatever ties the answer to that value is among the denied words.
        return max(whole.reading, negated, key=lambda reading: reading.confidence)

    def _denied(self, clauses: list[list[str]]) -> str:
        """Return the words after the first cue: "swanky" for "nothing too swanky"."""
        negation, wording = negation_in(self._language), wording_in(self._language)
        for clause in clauses:
            for place in range(1, len(clause)):
                if negation.denies(clause[:place]):
                    rest = clause[place:]
                    while len(rest) > 1 and rest[0] in negation.carriers:
                        rest = rest[1:]
                    return " ".join(trimmed(rest, wording))
        return ""

    def _guess(self, key: str, doubt: float) -> _Guess:
        measures = self._measurer.measure(key)
        log_odds = [score - doubt for score in self._scorer.log_odds(measures)]
        total = 1 + sum(map(exp, log_odds))
        rows = zip(log_odds, measures.choices, measures.is_refused, strict=True)
        ranked = sorted(rows, key=lambda row: -row[0])
        # A value that may not be chosen keeps its chance, so that a worse one does not inherit it.
        allowed = [not is_refused and self._allows(key, choice) for _, choice, is_refused in ranked]
        chances = {
            choice.value: exp(score) / total
            for (score, choice, _), is_allowed in zip(ranked, allowed, strict=True)
            if is_allowed
        }
        is_tied = len(ranked) > 1 and exp(ranked[1][0] - ranked[0][0]) > _ALIKE
        reading = Reading("meaning" if allowed[0] and not is_tied else None, chances)
        return _Guess(reading, {choice.value: score for score, choice, _ in ranked})

    def _allows(self, key: str, choice: Choice) -> bool:
        if choice.is_exact or key in choice.barred:
            return False
        if any(contains(key, phrase) for phrase in choice.refused):
            return False
        # "Second class" is near to `first class`, and is another thing.
        own = numbers_in(choice.said[0], self._language)
        return not own or numbers_in(key, self._language) in ([], own)
