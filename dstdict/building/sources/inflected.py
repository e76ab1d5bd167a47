"""Inflections and derived forms that really occur: `moderately`, but not `dentals`."""

from collections.abc import Iterator, Sequence

from dstdict.building import phrasebook
from dstdict.building.offers import Offer
from dstdict.building.senses import parts_of_speech
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers
from dstdict.lexicon.stems import words_with_stem_of

_IN_USE = 2.0  # Zipf frequencies
_RARER_BY = {"n": 2.0, "v": 1.2, "a": 1.3}
_RARER_AS_MASS = 1.0
_SURE_PART_OF_SPEECH = 0.6
_SURE_COSINE = 0.6
_PREPOSITIONS = frozenset(["of", "for", "in", "on", "to", "with", "at"])


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    for target in targets:
        if not target.is_code:
            found = _english(slot, target) if slot.is_english else _by_stem(slot, target)
            yield from ((target, offer) for offer in found)


def _english(slot: SlotContext, target: Target) -> Iterator[Offer]:
    words = target.words.split()
    head = next((i - 1 for i, w in enumerate(words) if i and w in _PREPOSITIONS), len(words) - 1)
    shares = _shares(slot, target, words, head)
    for pos, at in (("n", head), ("v", 0), ("a", 0)):
        word = words[at]
        if pos == "a" and len(words) > 1:
            continue
        for form in _forms(word, pos):
            phrase = " ".join([*words[:at], form, *words[at + 1 :]])
            rarity = zipf(word, "en") - zipf(form, "en")
            # `glasses` and `cooler` are words in their own right.
            is_plain = not (slot.wordnet and len(form) > len(word) and slot.wordnet.senses(phrase))
            is_sure = (
                shares.get(pos, 0) >= _SURE_PART_OF_SPEECH
                and rarity <= _RARER_BY[pos]
                and (is_plain or pos == "v")
                and (pos != "n" or _is_counted(slot, words, at, rarity))
                and not (pos != "n" and len(form) < len(word))
            )
            clues = {f"inflection {pos}": 1, "inflection in sense": shares.get(pos, 0)}
            clues |= {"inflection shorter": len(form) < len(word), "sure": is_sure}
            yield Offer(phrase, clues)
    yield from _derived(slot, target)


def _shares(slot: SlotContext, target: Target, words: list[str], head: int) -> dict[str, float]:
    """How likely each part of speech is. What WordNet lacks is taken for a noun if it can be."""
    if readings := slot.readings(target):
        own = [r for r in readings if r.sense.word.count(" ") <= len(words) - 1]
        total = sum(reading.weight for reading in own)
        return {pos: total * share for pos, share in parts_of_speech(own).items()}
    possible = {pos for _, pos in lemmas(words[head])} or {"n"}
    if len(words) > 1:
        starts_with_verb = lemmas(words[0]) == [(words[0], "v")] or words[1] in _PREPOSITIONS
        return {"n": 0.4, "v": 0.5} if starts_with_verb else {"n": float("n" in possible)}
    return dict.fromkeys(possible, 1 / len(possible))


def _is_counted(slot: SlotContext, words: list[str], head: int, rarity: float) -> bool:
    """The value names things, so its other number means the same. Not so in `greek` (food),
    `business` (class), `general waste` or `changed my mind`."""
    if f"{' '.join(words)} {slot.topic.head}" in phrasebook.load().places:
        return False
    if len(words) > 1:
        is_clause = {pos for _, pos in lemmas(words[0])} == {"v"} and not words[0].endswith("ed")
        has_determiner = any(is_function_word(word, "en") for word in words[:head])
        return rarity <= _RARER_AS_MASS and not (is_clause or has_determiner)
    if (wordnet := slot.wordnet) is None:
        return True
    senses = wordnet.senses(words[0])
    return not any(s.pertainyms for s in senses if wordnet.synset(s.synset).pos == "a")


def _forms(word: str, pos: str) -> list[str]:
    if pos == "n":
        forms = other_numbers(word)
    else:
        bases = [lemma for lemma, its_pos in lemmas(word) if its_pos == pos]
        forms = [form for base in bases for form in (base, *inflected_forms(base, pos))]
    return [form for form in dict.fromkeys(forms) if form != word and zipf(form, "en") >= _IN_USE]


def _derived(slot: SlotContext, target: Target) -> Iterator[Offer]:
    word, wordnet = target.words, slot.wordnet
    for reading in slot.readings(target):
        for other in (*reading.sense.derivations, *reading.sense.pertainyms):
            if zipf(other, "en") >= _IN_USE and reading.weight > 0.02:
                yield Offer(other, {"derived": reading.weight})
    if wordnet and " " not in word:
        stem = word.removesuffix("e").removesuffix("y")
        for ending in ("ly", "ely", "ily", "ally", "al", "ern", "ish", "ian", "an", "n", "ic"):
            senses = wordnet.senses(stem + ending)
            is_related = any(word in (*s.pertainyms, *s.derivations) for s in senses)
            if senses and zipf(stem + ending, "en") >= _IN_USE:
                clue = "adverb" if ending.endswith("ly") else "adjective"
                yield Offer(stem + ending, {clue: 1 if is_related else 0.5})


def _by_stem(slot: SlotContext, target: Target) -> Iterator[Offer]:
    """In other languages: words in use that have the same stem, and a like vector."""
    words = target.words.split()
    for at, word in enumerate(words):
        forms = words_with_stem_of(word, slot.language)
        phrases = [" ".join([*words[:at], form, *words[at + 1 :]]) for form in forms]
        cosines = slot.vectors(phrases) @ slot.values[slot.numbers[target]]
        for phrase, cosine in zip(phrases, cosines.tolist(), strict=True):
            yield Offer(phrase, {"same stem": 1, "sure": cosine >= _SURE_COSINE})
