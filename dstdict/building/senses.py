"""Which of a value's WordNet senses its slot means.

A sense starts from its share of the word's use. It gains where its gloss points the way that
the slot and the siblings do, where a sibling has a sense beside it or opposite it, and where
the siblings are mostly of its part of speech.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dstdict.building.meanings import Meanings
from dstdict.building.topics import Target, Topic
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.wordnet import Sense, Synset, WordNet
from dstdict.model.phrases import tokens
from dstdict.vectors.space import Matrix

_MOST_SENSES = 16
_GLOSS, _KINSHIP, _OPPOSITION, _NAMED_BY_SLOT = 7.0, 2.0, 2.0, 2.0  # gains in log odds
_COMPOUND_SHARE = 8.0  # "checking account" settles what `checking` means in `account`
_INFLECTED_SHARE = 0.3


@dataclass(frozen=True)
class Reading:
    """A sense, and the probability that it is the one meant."""

    sense: Sense
    synset: Synset
    weight: float


def readings_of(
    topic: Topic, contexts: Matrix, meanings: Meanings, wordnet: WordNet
) -> dict[Target, list[Reading]]:
    """Likeliest first. `contexts` has, for each target, the direction of all around it."""
    priors = {target: list(_priors(target, topic, wordnet)) for target in topic.targets}
    kin = {target: _kin(found, wordnet) for target, found in priors.items()}
    all_kin = Counter(number for numbers in kin.values() for number in numbers)
    parts = {target: parts_of_speech(found) for target, found in priors.items()}
    all_parts = Counter[str]()
    for own in parts.values():
        all_parts.update(own)
    values = {target.words for target in topic.targets}
    weighed = {}
    for (target, found), context in zip(priors.items(), contexts, strict=True):
        others = all_parts - parts[target]
        odds = []
        for prior in found:
            described = _described(prior.synset, wordnet)
            gist = meanings.gist([word for word in described if word not in target.words.split()])
            has_kin = any(all_kin[n] > 1 for n in _kin([prior], wordnet))
            gain = (
                _GLOSS * float(gist @ context)
                + _KINSHIP * has_kin
                + _OPPOSITION * (not values.isdisjoint(prior.sense.antonyms))
                + _NAMED_BY_SLOT * (topic.head in described)
            )
            agreement = (0.3 + others[prior.synset.pos]) / (0.3 + others.total())
            odds.append(prior.weight * math.exp(gain) * agreement)
        readings = [
            Reading(p.sense, p.synset, o / sum(odds)) for p, o in zip(found, odds, strict=True)
        ]
        weighed[target] = sorted(readings, key=lambda reading: -reading.weight)
    return weighed


def parts_of_speech(readings: Sequence[Reading]) -> Counter[str]:
    shares = Counter[str]()
    total = sum(reading.weight for reading in readings)
    for reading in readings:
        shares[reading.synset.pos] += reading.weight / total  # type: ignore[assignment]
    return shares


def _priors(target: Target, topic: Topic, wordnet: WordNet) -> Iterator[Reading]:
    *before, last = target.words.split() or [""]
    spellings: list[tuple[str, str | None, float]] = [
        (spelling, None, 1.0) for spelling in (target.words, target.words.replace(" ", "-"))
    ]
    spellings += [
        (" ".join([*before, lemma]), pos, 1.0 if pos == "n" else _INFLECTED_SHARE)
        for lemma, pos in lemmas(last)
        if lemma != last
    ]
    spellings.append((f"{target.words} {topic.head}", "n", _COMPOUND_SHARE))
    seen = set()
    for word, pos, share in spellings:
        for sense in wordnet.senses(word)[:_MOST_SENSES]:
            synset = wordnet.synset(sense.synset)
            if pos in (None, synset.pos) and synset.number not in seen:
                seen.add(synset.number)
                yield Reading(sense, synset, share * math.sqrt(sense.share + 0.002))


def _kin(readings: Sequence[Reading], wordnet: WordNet) -> set[int]:
    parents = {number for reading in readings for number in reading.synset.hypernyms}
    return parents | {n for parent in parents for n in wordnet.synset(parent).hypernyms[:1]}


def _described(synset: Synset, wordnet: WordNet) -> list[str]:
    broader = [word for number in synset.hypernyms for word in wordnet.synset(number).words[:2]]
    words = tokens(" ".join([*synset.words, *broader, synset.gloss]))
    return [word for word in words if not is_function_word(word, "en")]
