"""An ontology's slots and values as people say them: `sick_leave` is "sick leave"."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from dstdict.languages.forms import forms_in
from dstdict.languages.words import words_in
from dstdict.lexicon.reading_aloud import spoken
from dstdict.model.ontology import Kind, Ontology, Slot, Value
from dstdict.model.phrases import own_keys, phrase_key
from dstdict.model.tokens import is_unspaced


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
        words = self.words
        if any(map(str.isdigit, words)) or words.startswith("."):  # `.NET` is no net.
            return True
        return sum(map(str.isalpha, words)) < 2 and not is_unspaced(words)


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
    language: str = "en"

    @cached_property
    def nouns(self) -> list[str]:
        """List the words that say what the slot is about: "food" in "type of food"."""
        vague = forms_in("en").vague_words  # Slots have English names in bots of any language.
        if self.language != "en":
            vague |= forms_in(self.language).vague_words | words_in(self.language).function_words
        return [word for word in self.words.split() if word not in vague and word.isalpha()]

    @property
    def head(self) -> str:
        return (
            self.nouns[0 if forms_in(self.language).noun_comes_first else -1] if self.nouns else ""
        )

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
            verb, _, rest = words.partition(" ")  # `has internet` is said as "internet".
            said = rest if rest and verb in forms_in(language).predicates else words
        else:
            continue
        value = _spoken_value(value_name, said, given)
        values.setdefault(value.words, value)
    names, said_values = tuple(slot.values), tuple(values.values())
    return SpokenSlot(name, slot.kind, words, slot.description, names, said_values, (), language)


def _spoken_value(name: str, said: str, given: Value) -> SpokenValue:
    words = phrase_key(given.say) if given.say else said
    return SpokenValue(name, words, given.synonyms, frozenset(map(phrase_key, given.never)))
