"""Recall@10 and the wrong-sibling rate on the gold lists, cross-validated by repository owner.

python eval/recall.py [--ablate]
"""

import sys
from collections.abc import Iterator, Sequence

from common import print_table
from gold import Lists, gold_slots, measures
from sklearn.model_selection import GroupKFold
from train_ranker import ReadSlot, read_gold, resources_for, train

import dstdict
from dstdict.building.candidates.table import sources_in_use
from dstdict.building.pipeline import propose_slot
from dstdict.building.scoring.ranker import Ranker

FOLDS = 5
# What helps `recipes/similarity.yaml`, and a build can take too.
RICHER = {
    "constraints": {"wordnet": ["antonyms", "forms", "synsets", "similar", "hypernyms"]},
    "counter_fitting": {"delta": 1.3, "gamma": 0.1, "k1": 0.2, "steps": 14},
}


def held_out_rankers(slots: Sequence[ReadSlot]) -> list[Ranker]:
    """For each slot, a ranker that has seen nothing of its owner's."""
    rankers = {}
    for seen, unseen in GroupKFold(FOLDS).split(slots, groups=[s.gold.owner for s in slots]):
        rankers |= dict.fromkeys(unseen, Ranker.from_weights(train([slots[i] for i in seen])))
    return [rankers[i] for i in range(len(slots))]


def offered(entries: dict[str, Sequence[dstdict.Entry]]) -> Lists:
    return {v: [e.phrase for e in found if e.status != "rejected"] for v, found in entries.items()}


def ranked(slots: Sequence[ReadSlot], rankers: Sequence[Ranker]) -> list[Lists]:
    pairs = zip(slots, rankers, strict=True)
    return [offered(propose_slot(slot.context, ranker, 10)) for slot, ranker in pairs]


def methods() -> Iterator[tuple[str, list[Lists]]]:
    slots = read_gold(resources := resources_for())
    rankers = held_out_rankers(slots)
    yield "ranked", ranked(slots, rankers)
    yield "A large model's lists alone", [s.gold.model_written for s in slots]
    yield "ranked, with those as candidates", ranked(read_gold(resources, with_lists=True), rankers)
    built = [dstdict.build(s.gold.ontology, method="radius") for s in slots]
    yield "radius", [offered(*dictionary.slots.values()) for dictionary in built]
    richer = read_gold(resources_for(**RICHER))
    yield "ranked, with richer constraints", ranked(richer, held_out_rankers(richer))
    built = [dstdict.build(s.gold.ontology, method="radius", **RICHER) for s in slots]
    yield "radius, with richer constraints", [offered(*d.slots.values()) for d in built]
    for source in sources_in_use(()) if "--ablate" in sys.argv else ():
        if not source.is_brought and source.name != "seeds":  # The gold gives those nothing.
            fewer = read_gold(resources_for(left_out=[source.name]))
            yield f"ranked, without `{source.name}`", ranked(fewer, held_out_rankers(fewer))


if __name__ == "__main__":
    golds = gold_slots()
    rows = ([name, *(f"{m:.3f}" for m in measures(golds, lists))] for name, lists in methods())
    print_table(["Method", "Recall@10", "Wrong sibling"], rows)
