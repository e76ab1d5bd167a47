"""Accuracy on the services that the training dialogues have, and on those that they lack."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dstdict.tracking.dialogues import Dialogue
from dstdict.tracking.metrics import Gain, Predictions, gain, is_right
from dstdict.tracking.services import is_in_play, services_in


@dataclass(frozen=True)
class ServiceScores:
    """The share of `turns` with every slot of the turn's service right.

    A turn about two services counts once for each. `baseline` is the share without the dictionary,
    and `empty` is the share with no goal yet, which a tracker would get by doing nothing.
    """

    services: list[str]
    turns: int
    joint_goal_accuracy: float
    baseline: float
    empty: float
    gain: Gain


def seen_and_unseen(
    training: Sequence[Dialogue],
    dialogues: Sequence[Dialogue],
    slots: Collection[str],
    predictions: Predictions,
    baseline: Predictions,
) -> dict[str, ServiceScores]:
    """Score each group that has services. A service with nothing to track is in neither."""
    trained = set(services_in(training))
    # A labelled slot that the ontology lacks is an error here too.
    scored = {*slots, *(slot for d in dialogues for label in d.labels for slot in label.goal)}
    groups: dict[str, dict[str, list[str]]] = {"seen": {}, "unseen": {}}
    for service in services_in(dialogues):
        if own := [slot for slot in scored if is_in_play(slot, (service,))]:
            groups["seen" if service in trained else "unseen"][service] = own
    nothing: Predictions = [[{}] * len(dialogue.turns) for dialogue in dialogues]
    found = {}
    for name, services in groups.items():
        if services:
            hits = [_hits(dialogues, p, services) for p in (predictions, baseline, nothing)]
            turns = sum(map(len, hits[0]))
            ours, theirs, empty = (sum(map(sum, own)) / turns for own in hits)
            found[name] = ServiceScores([*services], turns, ours, theirs, empty, gain(*hits[:2]))
    return found


def _hits(
    dialogues: Sequence[Dialogue], predictions: Predictions, services: dict[str, list[str]]
) -> list[list[bool]]:
    hits = (
        [
            all(is_right(belief, label, slot) for slot in services[service])
            for turn, label, belief in zip(dialogue.turns, dialogue.labels, beliefs, strict=True)
            for service in turn.services
            if service in services
        ]
        for dialogue, beliefs in zip(dialogues, predictions, strict=True)
    )
    return [own for own in hits if own]
