"""Warnings about the labels that a tracker is not scored on, or cannot get right."""

import logging
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from dstdict.errors import some_of
from dstdict.model.ontology import Ontology
from dstdict.tracking.dialogues import Dialogue, Split
from dstdict.tracking.labels import OutsideLabel, Speller, labels_outside
from dstdict.tracking.services import belongs_to, is_in_play, services_in

log = logging.getLogger(__name__)


def warn_of_skipped(
    splits: Mapping[Split, Sequence[Dialogue]], ontology: Ontology, on_purpose: Collection[str]
) -> None:
    """Name the slots that the dialogues label, and that are skipped for want of values."""
    names = {slot for d in chain(*splits.values()) for label in d.labels for slot in label.goal}
    labelled = {*map(Speller(ontology).slot, names)}.difference(on_purpose)
    if skipped := [n for n, slot in ontology.slots.items() if n in labelled and not slot.values]:
        log.warning(
            "These slots have no values, so they are not tracked or scored: %s.", some_of(skipped)
        )


def warn_of_outside(
    split: Split, dialogues: Sequence[Dialogue], ontology: Ontology, opened: Collection[str]
) -> None:
    """Name the labels that count as errors whatever the tracker does, by their cause."""
    outside = labels_outside(dialogues, ontology)
    lacking = [
        service
        for service in services_in(dialogues)
        if not any(belongs_to(slot, service) for slot in ontology.slots)
        and any(belongs_to(label.slot, service) for label in outside)
    ]
    if lacking:
        log.warning(
            "The ontology lacks these services of %s, so their goals count as errors: %s. "
            "If each split has a schema, name the corpus's folder as the recipe's `ontology`.",
            split,
            some_of(lacking),
        )
    if unseen := [label for label in outside if label.slot in opened]:
        log.warning(
            "Open slots have values in %s that train lacks, which count as errors: %s. "
            "To score only the other slots, write `open_slots: skip` under `corpus`.",
            split,
            _listed(unseen),
        )
    if others := [
        label
        for label in outside
        if label.slot not in opened and not any(belongs_to(label.slot, s) for s in lacking)
    ]:
        log.warning(
            "Labels outside the ontology in %s, with their turns: %s. "
            "Add them to it, or write `dontcare` for no preference.",
            split,
            _listed(others),
        )


def warn_of_out_of_play(split: Split, dialogues: Sequence[Dialogue]) -> None:
    changes = (change for dialogue in dialogues for change in dialogue.informing())
    slots = {s for turn, pairs in changes for s, _ in pairs if not is_in_play(s, turn.services)}
    if slots:
        log.warning(
            "These slots change in turns of %s that do not name their service: %s. Start each "
            "slot's name with its service's, as in `hotel.area`, and list that under `services`.",
            split,
            some_of(sorted(slots)),
        )


def _listed(labels: Sequence[OutsideLabel]) -> str:
    return some_of([f"{label.slot}={label.value} ({label.turns})" for label in labels])
