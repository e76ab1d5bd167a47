"""An ontology's slots and values as people say them: `sick_leave` is "sick leave"."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from dstdict.lexicon.reading_aloud import spoken
from dstdict.model.ontology import Kind, Ontology, Slot, Value
from dstdict.model.phrases import own_keys, phrase_key

# A boolean slot is said without its verb: `has internet` is true when the user says "internet".
_PREDICATE = re.compile(r"^(has|have|is|are|offers|serves|with|allows|includes) (?=.)")
# These words of a slot's name do not say what it is about.
_VAGUE = frozenset(
    """type types kind kinds sort category categories range level option options choice value values
    name list slot entity preference status state mode method of the""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class SpokenValue:
    """A value to find phrases for. All fields but `name` and `synonyms` hold phrase keys."""

    name: str  # as the ontology spells it: `CC`
    words: str  # as it is said: "credit card"
    synonyms: tuple[str, ...] = ()
    never: frozenset[str] = frozenset()
    # A review fills in these three. Counter-fitting pushes the `repelled` away from the value.
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    repelled: tuple[str, ...] = ()

    @property
    def keys(self) -> list[str]:
        """List every phrase that a constraint ties to this value, starting with its own words."""
        return [self.words, *map(phrase_key, self.synonyms), *sorted(self.never), *self.repelled]

    @property
    def is_code(self) -> bool:
        """True for a number, time, letter or symbol, whose neighbours mean others: `4` for `3`."""
        return any(map(str.isdigit, self.words)) or sum(map(str.isalpha, self.words)) < 2


@dataclass(frozen=True)
class SpokenSlot:
    """A slot, and those of its values that get phrases.

    `values` can be fewer than `value_names`. A boolean slot has only its true value, and of two
    values that are said alike, such as `Loans` and `loans`, only the first is there.
    """

    name: str
    kind: Kind
    words: str
    description: str
    value_names: tuple[str, ...]
    values: tuple[SpokenValue, ...]
    # A review fills this in with how much the reviewer favours each trait of phrases.
    tastes: tuple[tuple[str, float], ...] = ()

    @cached_property
    def nouns(self) -> list[str]:
        """List the words that say what the slot is about: "food" in "type of food"."""
        return [word for word in self.words.split() if word not in _VAGUE and word.isalpha()]

    @property
    def head(self) -> str:
        return self.nouns[-1] if self.nouns else ""

    @cached_property
    def word_counts(self) -> Counter[str]:
        """Count how many of the values have each word."""
        return Counter(w for value in self.values for w in dict.fromkeys(value.words.split()))

    @cached_property
    def value_keys(self) -> frozenset[str]:
        return frozenset(key for name in self.value_names for key in own_keys(name))


def spoken_slots(ontology: Ontology) -> list[SpokenSlot]:
    language = ontology.base_language
    return [spoken_slot(name, slot, language) for name, slot in ontology.filled_slots.items()]


def spoken_slot(name: str, slot: Slot, language: str) -> SpokenSlot:
    words = spoken(slot.say or name, language)
    values: dict[str, SpokenValue] = {}
    for value_name, given in slot.values.items():
        if slot.kind == "categorical":
            said = spoken(value_name, language)
        elif slot.kind == "names":
            # A proper name such as `Fitzbillies` must not be parted into common words.
            said = max(own_keys(value_name), key=len)
        elif value_name == slot.true_value:
            said = _PREDICATE.sub("", words) if language == "en" else words
        else:
            continue
        value = _spoken_value(value_name, said, given)
        values.setdefault(value.words, value)
    names = tuple(slot.values)
    return SpokenSlot(name, slot.kind, words, slot.description, names, tuple(values.values()))


def _spoken_value(name: str, said: str, given: Value) -> SpokenValue:
    words = phrase_key(given.say) if given.say else said
    return SpokenValue(name, words, given.synonyms, frozenset(map(phrase_key, given.never)))
