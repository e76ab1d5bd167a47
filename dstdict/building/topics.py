"""An ontology's slots and values, read as words."""

import re
from dataclasses import dataclass
from functools import cached_property

from dstdict.lexicon.reading_aloud import spoken
from dstdict.model.ontology import Kind, Ontology, Slot, Value
from dstdict.model.phrases import own_keys, phrase_key

_PREDICATE = re.compile(r"^(has|have|is|are|offers|serves|with|allows|includes) (?=.)")
_VAGUE = frozenset(
    """type types kind kinds sort category categories range level option options choice value values
    name list slot entity preference status state mode method of the""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Target:
    """A value to find phrases for. All but `value` and `synonyms` are phrase keys."""

    value: str
    words: str
    synonyms: tuple[str, ...] = ()
    never: frozenset[str] = frozenset()
    accepted: tuple[str, ...] = ()  # by a reviewer, as are the next two
    rejected: tuple[str, ...] = ()
    repelled: tuple[str, ...] = ()

    @property
    def keys(self) -> list[str]:
        """Every phrase that a constraint ties to this value."""
        return [self.words, *map(phrase_key, self.synonyms), *sorted(self.never), *self.repelled]

    @property
    def is_code(self) -> bool:
        """Numbers, times, letters and symbols: their neighbours in a vector space are others."""
        return any(map(str.isdigit, self.words)) or sum(map(str.isalpha, self.words)) < 2


@dataclass(frozen=True)
class Topic:
    """A slot. Of values that read alike, such as `Loans` and `loans`, the first is the target."""

    name: str
    kind: Kind
    words: str
    description: str
    values: tuple[str, ...]
    targets: tuple[Target, ...]
    tastes: tuple[tuple[str, float], ...] = ()  # how far a reviewer favours each trait of phrases

    @cached_property
    def nouns(self) -> list[str]:
        """What the slot is about: `price` in "price range", `food` in "type of food"."""
        return [word for word in self.words.split() if word not in _VAGUE and word.isalpha()]

    @property
    def head(self) -> str:
        return self.nouns[-1] if self.nouns else ""

    @cached_property
    def value_keys(self) -> frozenset[str]:
        return frozenset(key for value in self.values for key in own_keys(value))


def topics_of(ontology: Ontology) -> list[Topic]:
    language = ontology.base_language
    return [_topic(name, slot, language) for name, slot in ontology.filled_slots.items()]


def _topic(name: str, slot: Slot, language: str) -> Topic:
    words = spoken(slot.say or name, language)
    targets: dict[str, Target] = {}
    for value, given in slot.values.items():
        if slot.kind != "boolean":
            said = spoken(value, language) if slot.kind == "categorical" else _as_named(value)
        elif value == slot.true_value:
            said = _PREDICATE.sub("", words) if language == "en" else words
        else:
            continue
        target = _target(value, said, given)
        targets.setdefault(target.words, target)
    return Topic(name, slot.kind, words, slot.description, tuple(slot.values), (*targets.values(),))


def _as_named(value: str) -> str:
    """A proper name is never parted into common words: `Fitzbillies`, `Panahar`."""
    return max(own_keys(value), key=len)


def _target(value: str, said: str, given: Value) -> Target:
    words = phrase_key(given.say) if given.say else said
    return Target(value, words, given.synonyms, frozenset(map(phrase_key, given.never)))
