"""Which rows of the phrasebook stand for a value, in the sense that its slot means.

`medium` has a row among sizes and another among priorities. A row is found by the value's
spelling or by its vector. It is then weighed by how well its section fits the slot: whether the
section is named like the slot, and whether it has the siblings too.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.building.phrasebook.sections import Row, Section
from dstdict.languages.words import words_in
from dstdict.lexicon.accents import accents_put_back
from dstdict.lexicon.compounds import (
    compounds_with_slot,
    parted_from_slot,
    with_slot_word,
    without_link,
)
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.misspellings import as_meant
from dstdict.lexicon.reading_aloud import without_article
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.lexicon.word_forms import word_forms
from dstdict.model.phrases import phrase_key
from dstdict.vectors.neighbours import nearest

# A row's likeness is the product of two factors. The first says how the value was found. Its own
# spelling counts 1, and every other way less, so that a guess cannot outweigh an exact match.
_OTHER_FORM = 0.9  # "checkup" for `check up`, "saving" for `savings`, "home" for `home loan`
_OTHER_WORD = 0.7  # "check" for `checking`, or a synonym that the ontology lists
_BY_VECTOR = 0.85  # times the square of the cosine

# The second factor says where it was found in the row. Its head counts 1.
_AS_SURE, _AS_LOOSE = 0.8, 0.45

# These keep out rows that are only on the same subject as the value.
_NEAREST, _LEAST_COSINE = 10, 0.6
# Outside English the encoder often goes by a word's letters: "danese" lies near "oggi". A guess
# needs this cosine there, and counts this much, so that such a row is never trusted.
_LEAST_COSINE_ELSEWHERE, _GUESS_ELSEWHERE = 0.8, 0.7
_NAMED_SECTIONS = 3  # Only so many of the sections that are named like the slot are searched.
_BY_ANOTHER_ROW = 0.8  # `mäßig` is "mittel" among pains, and so is that among prices too.

# A row's odds grow steeply with both, so that one from another domain gets almost no weight.
_LIKENESS_POWER, _FIT_SHARPNESS = 3, 5.0
_MOST_ROWS = 8  # A vague value such as `other` must not bring in a row from every domain.


@dataclass(frozen=True)
class RowMatch:
    row: Row
    likeness: float  # how surely the row is the value, from 0 to 1
    fit: float  # how well the row's section fits the slot, from 0 to 1
    weight: float  # the two combined, and scaled so that the value's best row has 1
    named: float  # how like the slot's name one of the section's is
    shared: float  # how many of the section's other rows are the value's siblings
    domain: float  # the cosine between the section's other values, and the slot with the siblings

    @property
    def trust(self) -> float:
        return self.weight * self.likeness


class RowMatcher:
    def __init__(self, slot: SpokenSlot, vectors: SlotVectors, phrasebook: Phrasebook) -> None:
        self._slot, self._vectors, self._phrasebook = slot, vectors, phrasebook
        self._likeness = dict(zip(slot.values, self._found_by_phrase(), strict=True))
        for value, row, likeness in list(self._found_by_another_row()):
            self._likeness[value][row] = max(self._likeness[value][row], likeness)
        self._best: dict[Row, float] = defaultdict(float)
        for rows in self._likeness.values():
            for row, likeness in rows.items():
                self._best[row] = max(self._best[row], likeness)
        self._values_in: dict[Section, float] = defaultdict(float)
        for row, likeness in self._best.items():
            self._values_in[row.section] += likeness

    def matches(self, value: SpokenValue) -> list[RowMatch]:
        """List the value's rows, best first. A row goes only to the value that is most like it."""
        own = {row: a for row, a in self._likeness[value].items() if a >= self._best[row]}
        fits = {row: self._fit(row.section, likeness) for row, likeness in own.items()}
        odds = {r: own[r] ** _LIKENESS_POWER * math.exp(_FIT_SHARPNESS * fits[r]) for r in own}
        best = sorted(odds, key=lambda row: -odds[row])[:_MOST_ROWS]
        around = self._vectors.surroundings[self._vectors.row_of[value]]
        return [
            RowMatch(
                row,
                own[row],
                fits[row],
                odds[row] / odds[best[0]],
                self._name_likeness(row.section),
                math.log1p(max(0, self._values_in[row.section] - own[row])),
                float(self._phrasebook.surroundings(row) @ around),
            )
            for row in best
        ]

    def section_shares(self) -> dict[Section, float]:
        """Return how far each section and the slot overlap, as a share of the smaller of them."""
        return {
            section: found / max(2, min(len(self._slot.values), len(section.rows)))
            for section, found in self._values_in.items()
        }

    def _fit(self, section: Section, own_likeness: float) -> float:
        """Average how like the slot a section is named, and how many of the siblings it has."""
        named, siblings = self._name_likeness(section), len(self._slot.values) - 1
        possible = max(1, min(siblings, len(section.rows) - 1))
        shared = (self._values_in[section] - own_likeness) / possible
        return (named + min(1.0, shared)) / 2 if siblings else named

    def _name_likeness(self, section: Section) -> float:
        names = self._phrasebook.vectors_of(section.names)
        return max(0.0, float((names @ self._vectors.about.T).max()))

    def _found_by_phrase(self) -> Iterator[dict[Row, float]]:
        """Yield, for each value, the rows that have a phrase spelt like it or lying near it."""
        space = self._phrasebook.space
        near, cosines = nearest(self._vectors.values, space.matrix, _NEAREST)
        for value, places, alike in zip(
            self._slot.values, near.tolist(), cosines.tolist(), strict=True
        ):
            keys = _spellings(value, self._slot)
            for place, cosine in zip(places, alike, strict=True):
                if cosine >= _LEAST_COSINE and (trust := self._trust_in_guess(value, cosine)):
                    keys.setdefault(space.words[place], trust * _BY_VECTOR * cosine**2)
            found: dict[Row, float] = defaultdict(float)
            for key, sameness in keys.items():
                for row, position in self._phrasebook.places(key):
                    role = _AS_LOOSE if position >= row.sure else _AS_SURE if position else 1
                    found[row] = max(found[row], sameness * role)
            yield found

    def _trust_in_guess(self, value: SpokenValue, cosine: float) -> float:
        if value.is_code or self._slot.language == "en":
            return float(not value.is_code)
        return _GUESS_ELSEWHERE * (cosine >= _LEAST_COSINE_ELSEWHERE)

    def _found_by_another_row(self) -> Iterator[tuple[SpokenValue, Row, float]]:
        """Yield the rows of named sections whose head shares a row with a value somewhere else.

        The English phrasebook repeats a word wherever it fits. The smaller ones do not.
        """
        if self._slot.language == "en":
            return
        named = self._phrasebook.sections_named(self._vectors.about)[:_NAMED_SECTIONS]
        for value in self._slot.values:
            places = self._phrasebook.places(value.words)
            alike = {key for row, at in places if at < row.sure for key in row.sure_keys}
            own = {row.section for row, _ in places}
            for section in (section for section in named if section not in own):
                if len(rows := [row for row in section.rows if row.head in alike]) == 1:
                    yield value, rows[0], _BY_ANOTHER_ROW


def _spellings(value: SpokenValue, slot: SpokenSlot) -> dict[str, float]:
    """Return the keys under which a value may be listed, each with how surely it is the value."""
    words = value.words.split()
    keys = {value.words: 1.0, f"{value.words} {slot.head}": 1.0}
    others = _english_forms(words) if slot.language == "en" else _forms_elsewhere(value, slot)
    for key, sameness in others:
        keys.setdefault(key, sameness)
    keys.setdefault("".join(words), _OTHER_FORM)
    idle = {*slot.words.split(), *words_in(slot.language).articles}
    core = [word for word in words if word not in idle]
    if core and not is_function_word(core[0], slot.language):
        keys.setdefault(" ".join(core), _OTHER_FORM)
    for synonym in value.keys:
        if synonym not in value.never:
            keys.setdefault(synonym, _OTHER_WORD)
    return keys


def _english_forms(words: list[str]) -> Iterator[tuple[str, float]]:
    for lemma, pos in lemmas(words[-1]) if words else []:
        yield " ".join([*words[:-1], lemma]), _OTHER_FORM if pos == "n" else _OTHER_WORD
    yield f"{' '.join(words)}s", _OTHER_FORM


def _forms_elsewhere(value: SpokenValue, slot: SpokenSlot) -> Iterator[tuple[str, float]]:
    """Yield the value with its accents, with its slot's word or without, and inflected."""
    language = slot.language
    yield (key := as_meant(accents_put_back(value.words, language), language)), 1.0
    yield from ((compound, 1.0) for compound in compounds_with_slot(key, slot))
    yield from ((phrase_key(phrase), 1.0) for phrase in with_slot_word(key, slot))
    for start, _ in parted_from_slot(key, slot):
        yield without_link(start, language) or start, _OTHER_FORM
    first, *rest = key.split() or [key]
    if len(rest) > 1 and first == slot.head and is_function_word(rest[0], language):
        yield " ".join(rest[1:]), _OTHER_FORM  # "vida" for `seguro de vida`
    if bare := without_article(value.name, language):
        yield phrase_key(bare), _OTHER_FORM
    words = [first, *rest]
    for at in {0, len(rest)}:
        for form in word_forms(words[at], language):
            if form.is_listed:
                inflected = " ".join([*words[:at], phrase_key(form.spelling), *words[at + 1 :]])
                yield inflected, _OTHER_FORM if form.is_regular else _OTHER_WORD
