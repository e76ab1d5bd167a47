"""Which of a value's WordNet senses its slot means.

A sense starts from its share of the word's use. It gains where its gloss points the way that
the slot and the siblings do, and where the siblings are mostly of its part of speech.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.lexicon.wordnet import Sense, Synset, WordNet
from dstdict.model.phrases import tokens

_MOST_SENSES = 16  # A word such as `break` has dozens of senses, and the late ones only cost time.
_UNSEEN_SHARE = 0.002  # It is added to each share, so that context can still choose a rare sense.
_COMPOUND_SHARE = 8.0  # "checking account" outweighs every sense of `checking` alone.
_INFLECTED_SHARE = 0.3  # A value such as `savings` seldom means the verb that it is formed from.
_POSSIBLE = 0.03
_SMOOTHING = 0.3  # With this, a part of speech that no sibling has is unlikely but not ruled out.

_GLOSS = 7.0  # log odds, for each unit of cosine between a gloss and the slot with the siblings


@dataclass(frozen=True)
class Reading:
    """A sense of a value. `weight` is the probability that it is the one meant."""

    sense: Sense
    synset: Synset
    weight: float

    @property
    def is_possible(self) -> bool:
        """False for a sense that is surely not the slot's: the rescue that `saving` can be."""
        return self.weight >= _POSSIBLE


def readings_of(
    slot: SpokenSlot, vectors: SlotVectors, wordnet: WordNet
) -> dict[SpokenValue, list[Reading]]:
    """Return each value's senses, the likeliest first."""
    priors = {value: list(_priors(value, slot, wordnet)) for value in slot.values}
    parts = {value: parts_of_speech(found) for value, found in priors.items()}
    all_parts = Counter[str]()
    for own in parts.values():
        all_parts.update(own)
    weighed = {}
    for (value, found), surroundings in zip(priors.items(), vectors.surroundings, strict=True):
        others = all_parts - parts[value]
        odds = []
        for prior in found:
            described = _described(prior.synset, wordnet)
            gloss = vectors.shared.bag_of_words(
                [w for w in described if w not in value.words.split()]
            )
            gain = _GLOSS * float(gloss @ surroundings)
            agreement = (_SMOOTHING + others[prior.synset.pos]) / (_SMOOTHING + others.total())
            odds.append(prior.weight * math.exp(gain) * agreement)
        readings = [
            Reading(p.sense, p.synset, o / sum(odds)) for p, o in zip(found, odds, strict=True)
        ]
        weighed[value] = sorted(readings, key=lambda reading: -reading.weight)
    return weighed


def parts_of_speech(readings: Sequence[Reading]) -> Counter[str]:
    """Return the share of the readings' weight that each part of speech has."""
    shares = Counter[str]()
    total = sum(reading.weight for reading in readings)
    for reading in readings:
        shares[reading.synset.pos] += reading.weight / total  # type: ignore[assignment]
    return shares


def _priors(value: SpokenValue, slot: SpokenSlot, wordnet: WordNet) -> Iterator[Reading]:
    """Yield the senses of the value, of its lemmas and of its compound with the slot's noun."""
    *before, last = value.words.split() or [""]
    spellings: list[tuple[str, str | None, float]] = [
        (spelling, None, 1.0) for spelling in (value.words, value.words.replace(" ", "-"))
    ]
    spellings += [
        (" ".join([*before, lemma]), pos, 1.0 if pos == "n" else _INFLECTED_SHARE)
        for lemma, pos in lemmas(last)
        if lemma != last
    ]
    spellings.append((f"{value.words} {slot.head}", "n", _COMPOUND_SHARE))
    seen = set()
    for word, pos, share in spellings:
        for sense in wordnet.senses(word)[:_MOST_SENSES]:
            synset = wordnet.synset(sense.synset)
            if pos in (None, synset.pos) and synset.number not in seen:
                seen.add(synset.number)
                yield Reading(sense, synset, share * math.sqrt(sense.share + _UNSEEN_SHARE))


def _described(synset: Synset, wordnet: WordNet) -> list[str]:
    """List the content words of a sense's synonyms, its parents' names and its gloss."""
    broader = [word for number in synset.hypernyms for word in wordnet.synset(number).words[:2]]
    words = tokens(" ".join([*synset.words, *broader, synset.gloss]))
    return [word for word in words if not is_function_word(word, "en")]
