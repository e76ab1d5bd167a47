"""Phrases made of a value's words and its slot's: `moderately priced`, `north side`, `car loan`."""

from collections.abc import Iterator, Sequence

from dstdict.building import phrasebook
from dstdict.building.offers import Offer
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import inflected_forms, lemmas

_LONGEST_VALUE = 5
_REPLACEMENTS = 4
_MAIN_SENSE = 0.3
_COMMON = 3.2  # Zipf frequency
_PLACES = frozenset(["area", "district", "location", "region", "direction", "zone"])
_COMPASS = frozenset(["north", "south", "east", "west"])


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    for target in targets:
        words = target.words.split()
        if 1 < len(words) <= _LONGEST_VALUE:
            yield from ((target, offer) for offer in _shortened(slot, words))
        if slot.is_english and len(words) <= _LONGEST_VALUE:
            found = (*_with_the_slot(slot, target), *_reworded(slot, words))
            yield from ((target, offer) for offer in found)


def _with_the_slot(slot: SlotContext, target: Target) -> Iterator[Offer]:
    value, head = target.words, slot.topic.head
    if " " not in value and any(pos == "n" for _, pos in lemmas(value)):
        yield Offer(f"the {value}", {"with article": 1})
    if slot.topic.kind == "boolean" or value.count(" ") > 1:
        return
    shared = [word for word, count in slot.word_counts.most_common(1) if count > 1]
    for word in sorted({*slot.topic.nouns[-3:], *shared} - set(value.split())):
        if not is_function_word(word, "en") and zipf(word, "en") >= _COMMON:
            for phrase in (f"{value} {word}", f"{word} {value}"):
                if word != head or phrase.endswith(value):
                    is_known = phrase in phrasebook.load().places
                    yield Offer(phrase, {"with other word": 1, "known compound": is_known})
    if not head or head in value.split():
        return
    is_known = bool(slot.wordnet and slot.wordnet.senses(f"{value} {head}"))
    yield Offer(f"{value} {head}", {"with slot": 1, "known compound": is_known})
    if value in _COMPASS and head in _PLACES:
        yield from (Offer(f"{value} {noun}", {"with slot": 1}) for noun in ("side", "part"))
    if slot.wordnet and any(value in s.pertainyms for s in slot.wordnet.senses(f"{value}ly")):
        for form in inflected_forms(head, "v"):
            if form.endswith("ed") and zipf(form, "en") >= _COMMON:
                yield Offer(f"{value}ly {form}", {"with slot": 1, "adverb": 1})


def _shortened(slot: SlotContext, words: list[str]) -> Iterator[Offer]:
    """A word that the siblings or the slot share does not tell this value from the others."""

    def says_little(word: str) -> bool:
        is_shared = slot.word_counts[word] > 1 or word in slot.topic.words.split()
        return is_shared or is_function_word(word, slot.language)

    if (core := [word for word in words if not says_little(word)]) and core != words:
        yield Offer(" ".join(core), {"shared word dropped": 1})
    for dropped, kept in ((words[0], words[1:]), (words[-1], words[:-1])):
        if not all(map(says_little, kept)):
            clue = "first word dropped" if kept == words[1:] else "last word dropped"
            yield Offer(" ".join(kept), {clue: 1, "shared word dropped": says_little(dropped)})


def _reworded(slot: SlotContext, words: list[str]) -> Iterator[Offer]:
    for at, word in enumerate(words if len(words) > 1 else []):
        if word.isalpha() and not is_function_word(word, "en"):
            for other, strength in _replacements(slot, word, " ".join(words)):
                if other not in words:
                    phrase = " ".join([*words[:at], other, *words[at + 1 :]])
                    yield Offer(phrase, {"word replaced": strength})


def _replacements(slot: SlotContext, word: str, value: str) -> list[tuple[str, float]]:
    """Common words that the phrasebook or WordNet gives for `word`, or what it abbreviates."""
    found = {
        key
        for row, position in phrasebook.load().places.get(word, ())
        if position < row.sure
        for key in row.sure_keys
    }
    if wordnet := slot.wordnet:
        for sense in wordnet.senses(word)[:3]:
            words = wordnet.synset(sense.synset).words
            found.update(w for w in words if wordnet.share(w, sense.synset) >= _MAIN_SENSE)
    known = slot.meanings.vocabulary.index
    is_abbreviation = len(word) <= 3 and not lemmas(word)
    others = sorted(
        other
        for other in found - {word}
        if (other in known and zipf(other, "en") >= _COMMON)
        or (is_abbreviation and word == "".join(part[0] for part in other.split()))
    )
    if not others:
        return []
    vectors = slot.vectors([word, value, *others])
    likeness = (vectors[2:] @ (2 * vectors[0] + vectors[1]) / 3).tolist()
    return sorted(zip(others, likeness, strict=True), key=lambda pair: -pair[1])[:_REPLACEMENTS]
