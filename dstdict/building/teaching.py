"""What a reviewer's decisions tell the next build."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from dstdict.building.offers import Candidate
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target, Topic
from dstdict.dictionary import Entry
from dstdict.text import phrase_key
from dstdict.vectors.space import Matrix

# Log odds for each unit of cosine by which a decided phrase is nearer than the value itself.
PULL, PUSH = 3.0, 3.0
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

    return replace(topic, targets=tuple(map(teach, topic.targets)))


def lessons(slot: SlotContext, target: Target, candidates: Sequence[Candidate]) -> list[float]:
    """What to add to each candidate's log odds, for resembling a decided phrase."""
    if not candidates or not (target.accepted or target.rejected):
        return [0.0] * len(candidates)
    vectors = slot.vectors([candidate.key for candidate in candidates])

    def nearness(keys: Sequence[str]) -> Matrix:
        return (vectors @ slot.vectors(keys).T).max(axis=1, initial=_NEAR)

    value, accepted, rejected = map(nearness, ([target.words], target.accepted, target.rejected))
    pull = np.maximum(0, accepted - np.maximum(value, rejected))
    push = np.maximum(0, rejected - np.maximum(value, accepted))
    return (PULL * pull - PUSH * push).tolist()
