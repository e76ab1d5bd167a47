"""Phrases made of a value's words and its slot's: "moderately priced", "north side", "car loan"."""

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
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import inflected_forms, lemmas
from dstdict.lexicon.reading_aloud import without_article
from dstdict.lexicon.spoken_slots import SpokenValue

_LONGEST_VALUE = 5  # words; a longer value is a sentence, and changing one word of it helps nobody
_COMMON = 3.2  # Zipf frequency; a phrase that is made up with a rarer word is one that nobody says
_REPLACEMENTS = 4  # for each word, as most of its synonyms do not fit into the phrase
_MAIN_SENSE = 0.3  # Both words must usually have the sense that they share.
_LONGEST_ABBREVIATION = 3  # letters; a longer word that has no lemma is more often a name
_PLACES = frozenset(["area", "district", "location", "region", "direction", "zone"])
_COMPASS = frozenset(["north", "south", "east", "west"])


def offers(request: Request) -> Iterator[Offer]:
    head = request.slot.head
    compounded = fmean(f"{value.words} {head}" in request.phrasebook for value in request.values)
    for value in request.values:
        length = len(value.words.split())
        if 1 < length <= _LONGEST_VALUE:
            yield from _shortened(request, value)
        if not request.is_english:
            yield from _in_other_languages(request, value)
            continue
        if length <= 2 and request.slot.kind != "boolean":
            yield from _with_other_words(request, value)
            yield from _with_the_slot(request, value, compounded)
        if 1 < length <= _LONGEST_VALUE:
            yield from _reworded(request, value)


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


def _with_other_words(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Add a noun of the slot, or the word that most siblings have, before or after the value."""
    slot, words = request.slot, value.words
    shared = [word for word, count in slot.word_counts.most_common(1) if count > 1]
    for word in sorted({*slot.nouns, *shared} - set(words.split())):
        if not is_function_word(word, "en") and zipf(word, "en") >= _COMMON:
            for phrase in (f"{words} {word}", f"{word} {words}"):
                if word != slot.head or phrase.endswith(words):  # `_with_the_slot` has the other
                    is_known = phrase in request.phrasebook
                    features = {Feature.WITH_OTHER_WORD: 1, Feature.KNOWN_COMPOUND: is_known}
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
            if form.endswith("ed") and zipf(form, "en") >= _COMMON:
                features = {Feature.WITH_SLOT: 1, Feature.ADVERB: 1}
                yield Offer(value, f"{words}ly {form}", features)


def _reworded(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Replace one word of the value with a synonym: "auto loan" for `car loan`."""
    words = value.words.split()
    for at, word in enumerate(words):
        if word.isalpha() and not is_function_word(word, "en"):
            for other, likeness in _replacements(request, word, value):
                if other not in words:
                    phrase = " ".join([*words[:at], other, *words[at + 1 :]])
                    yield Offer(value, phrase, {Feature.WORD_REPLACED: likeness})


def _replacements(request: Request, word: str, value: SpokenValue) -> list[tuple[str, float]]:
    """List the best common synonyms of `word`, or what it abbreviates, each with its likeness."""
    found = {
        key
        for row, position in request.phrasebook.places(word)
        if position < row.sure
        for key in row.sure_keys
    }
    if wordnet := request.wordnet:
        for sense in (s for s in wordnet.senses(word) if s.share >= _MAIN_SENSE):
            words = wordnet.synset(sense.synset).words
            found.update(w for w in words if wordnet.share(w, sense.synset) >= _MAIN_SENSE)
    known = request.vectors.shared.vocabulary.index
    is_abbreviation = len(word) <= _LONGEST_ABBREVIATION and not lemmas(word)
    others = sorted(
        other
        for other in found - {word}
        if (other in known and zipf(other, "en") >= _COMMON)
        or (is_abbreviation and word == "".join(part[0] for part in other.split()))
    )
    if not others:
        return []
    # A replacement should be like the word above all, and then like the whole value.
    vectors = request.vectors.raw([word, value.words, *others])
    likeness = (vectors[2:] @ (2 * vectors[0] + vectors[1]) / 3).tolist()
    return sorted(zip(others, likeness, strict=True), key=lambda pair: -pair[1])[:_REPLACEMENTS]
