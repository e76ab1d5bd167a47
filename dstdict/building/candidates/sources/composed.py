"""Phrases made of a value's words and its slot's: "moderately priced", "north side", "Giro"."""

from collections.abc import Iterator
from statistics import fmean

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
from dstdict.lexicon.frequency import is_in_use
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import inflected_forms
from dstdict.lexicon.reading_aloud import without_article
from dstdict.lexicon.spoken_slots import SpokenValue

_PLACES = frozenset(["area", "district", "location", "region", "direction", "zone"])
_COMPASS = frozenset(["north", "south", "east", "west"])


def offers(request: Request) -> Iterator[Offer]:
    head = request.slot.head
    compounded = fmean(f"{value.words} {head}" in request.phrasebook for value in request.values)
    for value in request.values:
        if " " in value.words:
            yield from _shortened(request, value)
        if not request.is_english:
            yield from _in_other_languages(request, value)
        elif value.words.count(" ") <= 1 and request.slot.kind != "boolean":
            yield from _with_the_slot(request, value, compounded)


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
        features = {Feature.WITH_SLOT: 1, Feature.KNOWN_COMPOUND: 1}
        yield Offer(value, compound, features)
    for start, noun in parted_from_slot(key, slot):
        yield Offer(value, f"{start}-{noun}", {Feature.WRITTEN: 1})
        if word := without_link(start, language):
            yield Offer(value, word, {Feature.LAST_WORD_DROPPED: 1, Feature.SHARED_WORD_DROPPED: 1})
    # Nothing here knows which pattern is good grammar, so the phrase must be a known one.
    for phrase in with_slot_word(key, slot):
        if phrase in request.phrasebook:
            features = {Feature.WITH_SLOT: 1, Feature.KNOWN_COMPOUND: 1}
            yield Offer(value, phrase, features)


def _with_the_slot(request: Request, value: SpokenValue, compounded: float) -> Iterator[Offer]:
    """Say the value with its slot's noun: "checking account", "moderately priced"."""
    words, head, wordnet = value.words, request.slot.head, request.wordnet
    if not head or head in words.split():
        return
    is_known = bool(wordnet and wordnet.senses(f"{words} {head}"))
    features: dict[Feature, float] = {Feature.WITH_SLOT: 1, Feature.KNOWN_COMPOUND: is_known}
    features[Feature.SIBLINGS_COMPOUNDS] = compounded
    yield Offer(value, f"{words} {head}", features)
    if words in _COMPASS and head in _PLACES:
        for noun in ("side", "part"):
            yield Offer(value, f"{words} {noun}", {Feature.WITH_SLOT: 1})
    if wordnet and any(words in sense.pertainyms for sense in wordnet.senses(f"{words}ly")):
        for form in inflected_forms(head, "v"):
            if form.endswith("ed") and is_in_use(form, "en"):
                features = {Feature.WITH_SLOT: 1, Feature.ADVERB: 1}
                yield Offer(value, f"{words}ly {form}", features)
