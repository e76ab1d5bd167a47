"""Train the judge's three sets of weights on model-labelled candidates, and cross-validate them.

python eval/train_judge.py GLOVE

The ontologies in judging/ are model-written. judging/labels.tsv says whether each sampled candidate
is right. Fresh models gave the labels, and saw no source, score or status.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from common import ROOT, print_table
from networks import Examples, Training, joined, ship, train, unbarred
from sklearn.model_selection import GroupKFold
from train_ranker import resources_for

from dstdict.api.source import read_source
from dstdict.building.pipeline import read_slot
from dstdict.building.resources import Resources
from dstdict.building.scoring.networks import Network
from dstdict.lexicon.spoken_slots import SpokenSlot, spoken_slots

FOLDER = ROOT / "eval/judging"
LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
TRAINING = Training(networks=4, hidden=32, penalty=0.25, epochs=20, batch=256)


def labels() -> dict[tuple[str, ...], bool]:
    lines = (FOLDER / "labels.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(*claim,): label == "right" for *claim, label in rows}


def with_parts(slot: SpokenSlot) -> list[SpokenSlot]:
    """The ontologies have no slot of one or two values, so each slot is also cut down to that."""
    parts = slot.values, slot.values[:1], slot.values[1:3]
    return [replace(slot, values=p, value_names=(*(v.name for v in p),)) for p in parts if p]


def labelled_slots(resources: Resources) -> list[Examples]:
    """Return each slot's candidates that have a label."""
    known, language, slots = labels(), resources.language, []
    for slot in spoken_slots(read_source(FOLDER / f"{language}.yaml", None, {}).ontology):
        found = [
            (row, known[claim])
            for part in with_parts(slot)
            for value, candidates, table in unbarred(read_slot(part, resources))
            for candidate, row in zip(candidates, table, strict=True)
            if (claim := (language, slot.name, value, candidate.phrase)) in known
        ]
        if found:
            slots.append(Examples(*map(np.array, zip(*found, strict=True)), np.ones(len(found))))
    return slots


def reliability(slots: list[Examples]) -> Iterator[str]:
    """Yield the share that is right in each band of probability, for slots unseen in training."""
    chances, is_right = [], []
    for seen, unseen in GroupKFold(5).split(slots, groups=range(len(slots))):
        judge = Network.from_weights(train(joined([slots[i] for i in seen]), TRAINING))
        held_out = joined([slots[i] for i in unseen])
        chances += (1 / (1 + np.exp(-judge.log_odds(held_out.table)))).tolist()
        is_right += held_out.labels.tolist()
    for low, high in pairwise([0, 0.4, 0.6, 0.8, 0.95, 1.01]):
        inside = [ok for chance, ok in zip(chances, is_right, strict=True) if low <= chance < high]
        yield f"{np.mean(inside):.2f} of {len(inside):,}"


def rows(glove: str) -> Iterator[list[str]]:
    english = labelled_slots(resources_for())
    others = [slot for code in LANGUAGES for slot in labelled_slots(resources_for(language=code))]
    for profile, slots in (("english", english), ("multilingual", others)):
        ship(train(joined(slots), TRAINING), "judge", profile)
        yield [profile, *reliability(slots)]
    unmapped = [slot.without_the_map() for slot in english + others]
    from_a_file = labelled_slots(resources_for(vectors=glove))
    ship(train(joined(unmapped + from_a_file), TRAINING), "judge", "other")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glove", help="A vector file, from which the third set learns too.")
    bands = ["Under 0.4", "To 0.6", "To 0.8", "To 0.95", "Above"]
    print_table(["Judge", *bands], rows(parser.parse_args().glove))
