"""Compounds of a value and its slot's word, as German and Dutch make them: "Giro|konto"."""

from collections.abc import Iterator

from dstdict.languages.forms import forms_in
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.spoken_slots import SpokenSlot

_SHORTEST_PART = 3  # letters
_A_WORD = 2.5  # Zipf frequency; a rarer part is one that a wrong cut has made


def compounds_with_slot(word: str, slot: SpokenSlot) -> Iterator[str]:
    """Yield the compounds that are in use: "kreditkartenzahlung" in the slot `Zahlungsart`."""
    for noun in _slot_nouns(slot) if word.isalpha() else ():
        for link in () if word.endswith(noun) else _links(slot.language):
            if zipf(word + link + noun, slot.language):
                yield word + link + noun


def with_slot_word(key: str, slot: SpokenSlot) -> list[str]:
    """Fill the language's patterns for the two apart: "cuenta corriente", "seguro de vida"."""
    if not slot.head or slot.head in key:
        return []
    return [p.format(value=key, slot=slot.head) for p in forms_in(slot.language).with_slot]


def parted_from_slot(word: str, slot: SpokenSlot) -> Iterator[tuple[str, str]]:
    """Yield ("giro", "konto") for `Girokonto`, in the slot `Konto` or `Kontoart`."""
    for noun in _slot_nouns(slot) if word.isalpha() else ():
        if word.endswith(noun) and len(word) - len(noun) >= _SHORTEST_PART:
            yield word.removesuffix(noun), noun


def without_link(first_part: str, language: str) -> str | None:
    """Return the word that starts a compound: "zahlung" for "zahlungs"."""
    words = [first_part.removesuffix(link) for link in _links(language)]
    word = max(words, key=lambda word: zipf(word, language) * (len(word) >= _SHORTEST_PART))
    return word if zipf(word, language) >= _A_WORD else None


def _slot_nouns(slot: SpokenSlot) -> list[str]:
    """The slot's word may be a compound itself, whose last part says little: "Zahlungs|art"."""
    if not (_links(slot.language) and slot.head):
        return []
    vague = sorted(word for word in forms_in(slot.language).vague_words if slot.head.endswith(word))
    starts = (without_link(slot.head.removesuffix(word), slot.language) for word in vague)
    return [slot.head, *filter(None, starts)]


def _links(language: str) -> list[str]:
    return [link.strip("-") for link in forms_in(language).compound_links]
