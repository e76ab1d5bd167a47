"""Recall@10 and the wrong-sibling rate on the gold lists, cross-validated by repository owner.

python eval/recall.py [--ablate]
"""

import sys
from collections.abc import Iterator, Sequence

from common import print_table
from gold import Lists, gold_slots, measures
from sklearn.model_selection import GroupKFold
from train_ranker import Gathered, gather_gold, train

import dstdict
from dstdict.building.gathering import SOURCES
from dstdict.building.ranked import propose_slot, rank
from dstdict.building.ranker import Ranker

FOLDS = 5
# What helps `recipes/similarity.yaml`, and a build can take too.
RICHER = {
    "constraints": {"wordnet": ["antonyms", "forms", "synsets", "similar", "hypernyms"]},
    "counter_fitting": {"delta": 1.3, "gamma": 0.1, "k1": 0.2, "steps": 14},
}


def held_out_rankers(slots: Sequence[Gathered]) -> list[Ranker]:
    """For each slot, a ranker that has seen nothing of its owner's."""
    rankers = {}
    for seen, unseen in GroupKFold(FOLDS).split(slots, groups=[s.gold.owner for s in slots]):
        rankers |= dict.fromkeys(unseen, Ranker.from_weights(train([slots[i] for i in seen])))
    return [rankers[i] for i in range(len(slots))]


def offered(entries: dict[str, Sequence[dstdict.Entry]]) -> Lists:
    return {v: [e.phrase for e in found if e.status != "rejected"] for v, found in entries.items()}


def ranked(slots: Sequence[Gathered], rankers: Sequence[Ranker]) -> list[Lists]:
    return [
        offered(rank(s.slot, s.found, ranker, 10) if s.found else propose_slot(s.slot, ranker, 10))
        for s, ranker in zip(slots, rankers, strict=True)
    ]


def methods() -> Iterator[tuple[str, list[Lists]]]:
    slots = gather_gold()
    rankers = held_out_rankers(slots)
    yield "ranked", ranked(slots, rankers)
    yield "A large model's lists alone", [s.gold.model_written for s in slots]
    yield "ranked, with those as candidates", ranked(gather_gold(with_lists=True), rankers)
    built = [dstdict.build(s.gold.ontology, method="radius") for s in slots]
    yield "radius", [offered(*dictionary.slots.values()) for dictionary in built]
    richer = gather_gold(**RICHER)
    yield "ranked, with richer constraints", ranked(richer, held_out_rankers(richer))
    built = [dstdict.build(s.gold.ontology, method="radius", **RICHER) for s in slots]
    yield "radius, with richer constraints", [offered(*d.slots.values()) for d in built]
    for source in SOURCES if "--ablate" in sys.argv else ():
        if source not in ("candidates", "chat", "utterances", "seeds"):
            fewer = gather_gold(sources=set(SOURCES) - {source})
            yield f"ranked, without `{source}`", ranked(fewer, held_out_rankers(fewer))


if __name__ == "__main__":
    golds = gold_slots()
    rows = ([name, *(f"{m:.3f}" for m in measures(golds, lists))] for name, lists in methods())
    print_table(["Method", "Recall@10", "Wrong sibling"], rows)
