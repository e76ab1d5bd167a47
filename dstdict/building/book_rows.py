"""Which rows of the phrasebook a value is: by its spelling or its meaning, in its slot's sense."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dstdict.building import phrasebook
from dstdict.building.meanings import Meanings
from dstdict.building.phrasebook import Row, Section
from dstdict.building.topics import Target, Topic
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import lemmas
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.space import Matrix, unit_length

_NEAREST = 10
_LEAST_COSINE = 0.6
_LEAST_COSINE_IN_SECTION = 0.3
_NAMED_SECTIONS = 3
_MOST_ROWS = 8
# How surely a value is a row's value, where it is spelt as its head, a sure or a loose phrase.
_AS_HEAD, _AS_SURE, _AS_LOOSE = 1.0, 0.8, 0.45
_SHARPNESS = 5.0


@dataclass(frozen=True)
class RowMatch:
    """`likeness` is of the value to the row, and `fit` of the slot to the row's section.
    `weight` combines them, and is 1 for the value's best row."""

    row: Row
    likeness: float
    fit: float
    weight: float


class BookLookup:
    def __init__(self, topic: Topic, values: Matrix, about: Matrix, meanings: Meanings) -> None:
        """`values` has the targets' vectors, and `about` those that describe the slot."""
        self._book, self._space, self._about = phrasebook.load(), meanings.book, about
        likeness = dict(zip(topic.targets, self._likenesses(topic, values), strict=True))
        for target, row, alike in self._by_section(topic, values):
            likeness[target][row] = max(likeness[target][row], alike)
        best: dict[Row, float] = defaultdict(float)
        for rows in likeness.values():
            for row, alike in rows.items():
                best[row] = max(best[row], alike)
        self._found = Counter[Section]()
        for row, alike in best.items():
            self._found[row.section] += alike  # type: ignore[assignment]
        self._siblings = len(topic.targets) - 1
        self.matches = {
            # A row belongs to the sibling that is most like it.
            target: self._weighed({row: a for row, a in rows.items() if a >= best[row]})
            for target, rows in likeness.items()
        }
        self.best_fit = max((found[0].fit for found in self.matches.values() if found), default=0)

    def shares(self) -> dict[Section, float]:
        """How much of the slot each section has, or of the section the slot, if that is more."""
        return {
            section: found / max(2, min(self._siblings + 1, len(section.rows)))
            for section, found in self._found.items()
        }

    def _likenesses(self, topic: Topic, values: Matrix) -> Iterator[dict[Row, float]]:
        near, cosines = nearest(values, self._space.matrix, _NEAREST)
        for target, rows, alike in zip(topic.targets, near.tolist(), cosines.tolist(), strict=True):
            keys = _spellings(target, topic)
            for row, cosine in zip(rows, alike, strict=True):
                if cosine >= _LEAST_COSINE and not target.is_code:
                    keys.setdefault(self._space.words[row], 0.85 * cosine**2)
            found: dict[Row, float] = defaultdict(float)
            for key, sameness in keys.items():
                for row, position in self._book.places.get(key, ()):
                    role = _AS_LOOSE if position >= row.sure else _AS_SURE if position else _AS_HEAD
                    found[row] = max(found[row], sameness * role)
            yield found

    def _by_section(self, topic: Topic, values: Matrix) -> Iterator[tuple[Target, Row, float]]:
        """In a section named like the slot, the nearest row counts even if it is not very near."""
        for section in self.sections_named(self._about)[:_NAMED_SECTIONS]:
            rows = unit_length(np.array([self._vectors(r.sure_keys).sum(0) for r in section.rows]))
            near, cosines = nearest(values, rows, 1)
            for target, (row,), (cosine,) in zip(
                topic.targets, near, cosines.tolist(), strict=True
            ):
                if cosine >= _LEAST_COSINE_IN_SECTION and not target.is_code:
                    yield target, section.rows[row], min(0.75, cosine + 0.1)

    def sections_named(self, names: Matrix) -> list[Section]:
        """The sections that have a name like one of `names`, likest first."""
        sections, vectors = self._names
        cosines = (vectors @ names.T).max(axis=1)
        order = np.argsort(-cosines, kind="stable")[: np.sum(cosines >= _LEAST_COSINE)]
        return list(dict.fromkeys(sections[row] for row in order))

    @cached_property
    def _names(self) -> tuple[list[Section], Matrix]:
        named = [(section, name) for section in self._book.sections for name in section.names]
        return [section for section, _ in named], self._vectors([name for _, name in named])

    def _vectors(self, keys: list[str]) -> Matrix:
        return self._space.matrix[[self._space.index[key] for key in keys]]

    def _fit(self, section: Section, own: float) -> float:
        named = max(0.0, float((self._vectors(section.names) @ self._about.T).max()))
        shared = (self._found[section] - own) / max(1, min(self._siblings, len(section.rows) - 1))
        return (named + min(1.0, shared)) / 2 if self._siblings else named

    def _weighed(self, likeness: dict[Row, float]) -> list[RowMatch]:
        fits = {row: self._fit(row.section, alike) for row, alike in likeness.items()}
        odds = {row: alike**3 * math.exp(_SHARPNESS * fits[row]) for row, alike in likeness.items()}
        best = sorted(odds, key=lambda row: -odds[row])[:_MOST_ROWS]
        return [RowMatch(row, likeness[row], fits[row], odds[row] / odds[best[0]]) for row in best]


def _spellings(target: Target, topic: Topic) -> dict[str, float]:
    """The keys under which a value may be listed, each with how surely it is the same."""
    words = target.words.split()
    keys = {target.words: 1.0, f"{target.words} {topic.head}": 1.0}
    for lemma, pos in lemmas(words[-1]) if words else []:
        keys.setdefault(" ".join([*words[:-1], lemma]), 0.95 if pos == "n" else 0.7)
    keys.setdefault(f"{target.words}s", 0.9)
    keys.setdefault("".join(words), 0.95)
    core = [w for w in words if w not in topic.words.split() and w not in ("a", "an", "the")]
    if core and not is_function_word(core[0], "en"):
        keys.setdefault(" ".join(core), 0.9)
    for synonym in target.keys:
        if synonym not in target.never:
            keys.setdefault(synonym, 0.7)
    return keys
