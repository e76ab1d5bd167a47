"""The attributes that the glossary states of a term, in the sense that a context selects."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from dstdict.attributes.glossary import Entry, Meaning
from dstdict.attributes.measuring import Measurer
from dstdict.attributes.terms import UNKNOWN
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.model.phrases import tokens

_FAMILIAR = 3.0  # Zipf frequency
_SENSE_PRIOR, _FOR_NAMING_THE_TOPIC = 0.03, 0.15
_IN_THE_SENSE, _CLOSE_TO_INDELICATE = 0.6, 0.6  # cosines
_LEAST_FACTS = 2
_STEM = 4  # letters
_INDELICATE = ("sex", "bowel", "bladder", "urinate", "excrement", "naked", "kill", "stupid")
_EMPTY_WORDS = frozenset(
    """able act activity another anything area available become call called carrying
    certain characteristic characterized come consist consisting contain containing
    day design designed device equal equipment especially establishment etc find
    form general generally get give go good great group have include including
    involving item keep kind like made main make many much need number numerous
    object often one part particular people person piece place provide providing
    purpose put quality relate relating satisfactory say see serve set setting
    several similar someone something sometimes sort species specific specified
    state suitable system take thing two type typically use used using usual usually
    various way well whole within without""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Claim:
    """`phrase` is the word with its modifier or its noun, as `evidence` has it."""

    word: str
    phrase: str
    evidence: str
    is_defining: bool


@dataclass(frozen=True)
class Context:
    """What selects a value's sense. Among devices, `light` is a noun, and a lamp."""

    values: list[int]
    topic: list[int]
    pos: str


class ClaimFinder:
    def __init__(self, knowledge: Measurer) -> None:
        self.terms, self.vectors = knowledge.terms, knowledge.vectors
        self.entry: Callable[[int], Entry] = cache(knowledge.entry)
        self.indelicate = [row for row in map(self.terms.row, _INDELICATE) if row != UNKNOWN]

    def claims(self, term: int, context: Context) -> dict[int, Claim]:
        """Each word of the gloss, and each that several of ConceptNet's facts agree on."""
        entry = self.entry(term)
        meaning = max(entry.meanings, key=lambda m: self._fit(m, term, context), default=None)
        claims = self._stated(meaning.gloss, meaning.gloss, True) if meaning else {}
        glossed = [*claims]
        facts = [self._stated(what, f"{how} {what}", False) for how, what in entry.facts]
        for row, count in Counter(row for fact in facts for row in fact).items():
            # Facts are about a word in all of its senses: a `fan` can cheer.
            is_in_sense = self.closeness(row, glossed or [term]) >= _IN_THE_SENSE
            is_decent = self.closeness(row, self.indelicate) < _CLOSE_TO_INDELICATE
            if count >= _LEAST_FACTS and is_in_sense and is_decent:
                claims.setdefault(row, next(fact[row] for fact in facts if row in fact))
        names = " ".join([self.terms.roots[term], *(meaning.synonyms if meaning else ())]).split()
        return {r: c for r, c in claims.items() if not any(same_stem(c.word, n) for n in names)}

    def term_for(self, words: str, about: str) -> int:
        """`checking` in a slot of accounts is `checking account`, and `rental car` is a car."""
        readings = [*(f"{words} {word}" for word in tokens(about)), words, *tokens(words)[-1:]]
        known = [row for row in map(self.terms.row, readings) if row != UNKNOWN]
        return max(known, key=lambda row: bool(self.entry(row).meanings), default=UNKNOWN)

    def context(self, values: list[int], about: str) -> Context:
        meanings = [meaning for term in values for meaning in self.entry(term).meanings]
        topic = [self.terms.row(word) for word in tokens(about) if not is_function_word(word, "en")]
        return Context(values, [row for row in topic if row != UNKNOWN], _commonest_pos(meanings))

    def closeness(self, row: int, rows: list[int]) -> float:
        return float(self.vectors.cosines(rows, row).max()) if rows else 0.0

    def _stated(self, text: str, evidence: str, is_defining: bool) -> dict[int, Claim]:
        claims: dict[int, Claim] = {}
        words = tokens(text)
        kinds = [*map(self._kind, words)]
        phrases = dict(enumerate(words))
        for i in range(len(words) - 1 if is_defining else 0):
            pair = f"{words[i]} {words[i + 1]}"
            is_modifier = kinds[i] in ("a", "n", "inflected") and words[i][-1] != "s"
            is_head = kinds[i + 1] == "n" and kinds[i + 2 : i + 3] != ["n"]
            if is_modifier and is_head and pair in text.lower():
                phrases[i] = phrases[i + 1] = pair
        for i, word in enumerate(words):
            if kinds[i] in ("n", "v", "a"):
                claim = Claim(word, phrases[i], evidence, is_defining)
                claims.setdefault(self.terms.row(word), claim)
        return claims

    def _kind(self, word: str) -> str | None:
        """The part of speech of a word that can say something."""
        row = self.terms.row(word)
        if row == UNKNOWN or is_function_word(word, "en") or zipf(word, "en") < _FAMILIAR:
            return None
        meanings = self.entry(row).meanings
        if not meanings or {word, self.terms.roots[row]} & _EMPTY_WORDS:
            return None
        # `topped` and `converts` say little alone, unlike `cooking`.
        is_inflected = word.endswith("ed") or (word != self.terms.roots[row] and word[-1] != "g")
        pos = _commonest_pos(meanings)
        return "inflected" if is_inflected and pos != "n" else pos

    def _fit(self, meaning: Meaning, term: int, context: Context) -> tuple[bool, float]:
        text = " ".join([meaning.gloss, *meaning.hypernyms, *meaning.synonyms])
        rows = np.array([row for row in self._stated(text, text, False) if row != term], np.intp)
        others = [row for row in (*context.values, *context.topic) if row != term]
        fit = _SENSE_PRIOR * math.log(meaning.share + 0.01)
        if len(rows) and others:
            fit += np.sort(self.vectors.cosines(rows[:, None], others).mean(axis=1))[-3:].mean()
        names_the_topic = any(self.terms.row(word) in context.topic for word in tokens(text))
        return meaning.pos == context.pos, fit + _FOR_NAMING_THE_TOPIC * names_the_topic


def _commonest_pos(meanings: list[Meaning]) -> str:
    """A near tie goes to the noun."""
    return max(
        "nvar", key=lambda pos: sum(m.share for m in meanings if m.pos == pos) + 0.1 * (pos == "n")
    )


def same_stem(word: str, other: str) -> bool:
    return word[:_STEM] == other[:_STEM]
