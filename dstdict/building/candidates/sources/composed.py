"""A value with a word dropped, or joined to its slot's: "car" for `car loan`, "Girokonto"."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.languages.forms import forms_in
from dstdict.lexicon.compounds import (
    compounds_with_slot,
    parted_from_slot,
    with_slot_word,
    without_link,
)
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.reading_aloud import without_article
from dstdict.lexicon.spoken_slots import SpokenValue


def offers(request: Request) -> Iterator[Offer]:
    for value in request.values:
        if " " in value.words:
            yield from _shortened(request, value)
        if not request.is_english:
            yield from _in_other_languages(request, value)


def _shortened(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Drop words. Among `car loan` and `home loan`, "car" is enough to tell the value."""
    slot, words = request.slot, value.words.split()

    def says_little(word: str) -> bool:
        is_shared = slot.word_counts[word] > 1 or word in slot.words.split()
        return is_shared or is_function_word(word, request.language)

    if (core := [word for word in words if not says_little(word)]) and core != words:
        yield Offer(value, " ".join(core), {Feature.SHARED_WORD_DROPPED: 1})
    for dropped, kept in ((words[0], words[1:]), (words[-1], words[:-1])):
        if not all(map(says_little, kept)):
            end = Feature.FIRST_WORD_DROPPED if kept == words[1:] else Feature.LAST_WORD_DROPPED
            features = {end: 1, Feature.SHARED_WORD_DROPPED: says_little(dropped)}
            yield Offer(value, " ".join(kept), features)


def _in_other_languages(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Add the slot's word or take it off, and take off an article: "Giro" for `Girokonto`."""
    slot, language, key = request.slot, request.language, value.words
    if rest := without_article(value.name, language):
        yield Offer(value, rest, {Feature.SHARED_WORD_DROPPED: 1, Feature.WRITTEN: 1})
    if slot.kind == "boolean":
        return
    forms, compounds = forms_in(language), list(compounds_with_slot(key, slot))
    if key in forms.compass:
        compounds += [side.format(min(key, *forms.compass[key], key=len)) for side in forms.sides]
    for compound in compounds:
        yield Offer(value, compound, {Feature.WITH_SLOT: 1})
    for start, noun in parted_from_slot(key, slot):
        yield Offer(value, f"{start}-{noun}", {Feature.WRITTEN: 1})
        if word := without_link(start, language):
            yield Offer(value, word, {Feature.LAST_WORD_DROPPED: 1, Feature.SHARED_WORD_DROPPED: 1})
    # Nothing here knows which pattern is good grammar, so the phrase must be a known one.
    for phrase in with_slot_word(key, slot):
        if phrase in request.phrasebook:
            yield Offer(value, phrase, {Feature.WITH_SLOT: 1})
