"""What a slot offers to choose from: each value, with the phrases for it and against it."""

from dataclasses import dataclass

from dstdict.languages.answers import Wording
from dstdict.lexicon.numbers import digits_by_word
from dstdict.model.dictionary import HEARD, Dictionary, Entry
from dstdict.model.ontology import DONTCARE, Slot, Value, base_language
from dstdict.model.phrases import as_words, own_keys, phrase_key

_PLAIN = Value.model_construct()
# By its length, a name in capitals is a word from this Zipf frequency up: `ON` and `TEA`, not `CA`.
_AS_A_WORD = {2: 5.0, 3: 4.2}


@dataclass(frozen=True)
class Choice:
    """A value. The fields that follow it hold phrase keys."""

    value: str
    said: tuple[str, ...]  # The value's own words come first, and then its accepted entries.
    suggested: tuple[str, ...] = ()
    refused: frozenset[str] = frozenset()  # A person rejected these, or listed them as `never`.
    barred: frozenset[str] = frozenset()  # A build rejected these.
    is_exact: bool = False  # It is a number, a code or a name, so a near meaning is another value.

    @property
    def entries(self) -> int:
        return len(self.said) + len(self.suggested)


def choices_of(dictionary: Dictionary, name: str) -> list[Choice]:
    slot, language = dictionary.ontology.slots.get(name), base_language(dictionary.language)
    return [
        _choice(value, entries, name, slot, language)
        for value, entries in dictionary.slots[name].items()
    ]


def _choice(
    value: str, entries: tuple[Entry, ...], slot_name: str, slot: Slot | None, language: str
) -> Choice:
    given = slot.values.get(value, _PLAIN) if slot else _PLAIN
    name = given.say or value
    words = phrase_key(as_words(name))
    if slot and slot.kind == "boolean" and value == slot.true_value:
        from dstdict.lexicon.spoken_slots import spoken_slot  # Its word list is slow to load.

        name = words = spoken_slot(slot_name, slot, language).values[0].words
    keys: dict[str, list[str]] = {"accepted": [words], "suggested": [], "rejected": []}
    for entry in entries:
        # What `gaps` suggests is the resolver's own guess, and must not make it surer.
        if entry.status != "suggested" or entry.sources != (HEARD,):
            keys[entry.status].append(entry.key)
    rejected = (entry.key for entry in entries if entry.status == "rejected" and entry.reviewed)
    refused = frozenset([*rejected, *map(phrase_key, given.never)]) - own_keys(value)
    return Choice(
        value,
        said=tuple(key for key in dict.fromkeys(keys["accepted"]) if key not in refused)
        or (words,),
        suggested=tuple(key for key in keys["suggested"] if key not in refused),
        refused=refused,
        barred=frozenset(keys["rejected"]).difference(keys["accepted"]),
        is_exact=(slot is not None and slot.kind == "names") or _is_code(name, words, language),
    )


def _is_code(name: str, words: str, language: str) -> bool:
    """True for `3`, `three`, `Studio 7`, `plan B`, `$$` and `EUR`. False for `one way` or `LOW`."""
    return (
        any(map(str.isdigit, words))
        or words in digits_by_word(language)
        or sum(map(str.isalpha, words)) == 0
        or (words.isascii() and sum(map(str.isalpha, words.split()[-1])) == 1)
        or _is_abbreviation(name, language)
    )


def _is_abbreviation(name: str, language: str) -> bool:
    if not (name.isupper() and name.isascii() and len(name) in _AS_A_WORD):
        return False
    from dstdict.lexicon.frequency import zipf  # Its word list is slow to load.

    return zipf(name.lower(), language) < _AS_A_WORD[len(name)]


def no_preference(
    dictionary: Dictionary, name: str, choices: list[Choice], wording: Wording
) -> Choice:
    """Return the slot's own value for it, such as `any`, or else `dontcare`."""
    general = wording.indifference | wording.anything
    for choice in choices:
        if choice.value == DONTCARE or (choice.said[0] in general and not choice.is_exact):
            return choice
    entries = dictionary.slot_phrases.get(name, {}).get(DONTCARE, ())
    listed = _choice(DONTCARE, entries, name, None, base_language(dictionary.language))
    said = ("no preference", *listed.said[1:], *sorted(wording.indifference))
    return Choice(DONTCARE, said, refused=listed.refused)
