"""What a reviewer's decisions tell the next build."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from dstdict.building.offers import Candidate
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target, Topic
from dstdict.model.dictionary import Entry
from dstdict.model.phrases import phrase_key
from dstdict.vectors.space import Matrix

# Chosen on eval/simulated_review.py. In log odds: for each unit of cosine by which a decided phrase
# is nearer than the value itself, and for a trait whose phrases are always the ones accepted.
_PULL, _PUSH, _TASTE = 3.0, 3.0, 4.0
_PRIOR = 3  # verdicts on a trait before it counts for half
_NEAR = 0.5  # a decided phrase says nothing of what lies further off


def taught(topic: Topic, decided: Mapping[str, Sequence[Entry]], repel: bool) -> Topic:
    """Accepted phrases become synonyms. With `repel`, rejected ones become antonyms."""

    def teach(target: Target) -> Target:
        entries = decided.get(target.value, ())
        accepted = {entry.key: None for entry in entries if entry.status == "accepted"}
        rejected = {entry.key for entry in entries if entry.status == "rejected"} - set(accepted)
        rejected.discard(target.words)
        own = (phrase for phrase in target.synonyms if phrase_key(phrase) not in rejected)
        return replace(
            target,
            synonyms=tuple(dict.fromkeys([*own, *sorted(accepted)])),
            accepted=tuple(sorted(accepted)),
            rejected=tuple(sorted(rejected)),
            repelled=tuple(sorted(rejected)) if repel else (),
        )

    return replace(topic, targets=tuple(map(teach, topic.targets)), tastes=_tastes(topic, decided))


def _traits(key: str, sources: Iterable[str], target: Target) -> list[str]:
    """Where a phrase came from, and its frame: "* food" for "thai food"."""
    frame = ["holds the value", key.replace(target.words, "*")] if target.words in key else []
    return [*sources, *frame, "several words" if " " in key else "one word"]


def _tastes(topic: Topic, decided: Mapping[str, Sequence[Entry]]) -> tuple[tuple[str, float], ...]:
    """How much more often than the slot's other phrases those with each trait were accepted."""
    verdicts = [
        (_traits(entry.key, entry.sources, target), entry.status == "accepted")
        for target in topic.targets
        for entry in decided.get(target.value, ())
    ]
    usual = sum(is_accepted for _, is_accepted in verdicts) / max(1, len(verdicts))
    surprises = defaultdict(list)
    for traits, is_accepted in verdicts:
        for trait in traits:
            surprises[trait].append(is_accepted - usual)
    return tuple(sorted((t, sum(s) / (len(s) + _PRIOR)) for t, s in surprises.items()))


def lessons(slot: SlotContext, target: Target, candidates: Sequence[Candidate]) -> list[float]:
    """What to add to each candidate's log odds, for resembling a decided phrase."""
    if not candidates or not (tastes := dict(slot.topic.tastes)):
        return [0.0] * len(candidates)
    liked = [sum(tastes.get(t, 0) for t in _traits(c.key, c.sources, target)) for c in candidates]
    vectors = slot.vectors([candidate.key for candidate in candidates])

    def nearness(keys: Sequence[str]) -> Matrix:
        return (vectors @ slot.vectors(keys).T).max(axis=1, initial=_NEAR)

    value, accepted, rejected = map(nearness, ([target.words], target.accepted, target.rejected))
    pull = np.maximum(0, accepted - np.maximum(value, rejected))
    push = np.maximum(0, rejected - np.maximum(value, accepted))
    return (_PULL * pull - _PUSH * push + _TASTE * np.array(liked)).tolist()
