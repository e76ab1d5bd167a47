"""Recall@10 and the wrong-sibling rate on the gold lists, cross-validated by repository owner.

python eval/recall.py [--ablate]
"""

import sys
from collections.abc import Iterator, Mapping, Sequence

from common import print_table
from gold import Lists, gold_slots, measures
from sklearn.model_selection import GroupKFold
from train_ranker import ReadSlot, read_gold, resources_for, train

import dstdict
from dstdict.building.candidates.table import sources_in_use
from dstdict.building.pipeline import propose_entries
from dstdict.building.scoring.networks import Network, shipped_networks
from dstdict.model.acceptance import USUAL_PROBABILITY

FOLDS = 5
Proposed = Mapping[str, Sequence[dstdict.Entry]]


def held_out_rankers(slots: Sequence[ReadSlot]) -> list[Network]:
    """For each slot, a ranker that has seen nothing of its owner's."""
    rankers = {}
    for seen, unseen in GroupKFold(FOLDS).split(slots, groups=[s.gold.owner for s in slots]):
        rankers |= dict.fromkeys(unseen, Network.from_weights(train([slots[i] for i in seen])))
    return [rankers[i] for i in range(len(slots))]


def offered(entries: Proposed) -> Lists:
    return {v: [e.phrase for e in found if e.status != "rejected"] for v, found in entries.items()}


def accepted(entries: Proposed) -> Lists:
    def passes(entry: dstdict.Entry) -> bool:
        is_likely = not entry.reason and (entry.probability or 0) >= USUAL_PROBABILITY
        return entry.status == "accepted" or is_likely

    return {value: [e.phrase for e in found if passes(e)] for value, found in entries.items()}


def ranked(slots: Sequence[ReadSlot], rankers: Sequence[Network]) -> list[Proposed]:
    shipped = shipped_networks("english")  # Its judge has seen no bot's lists.
    pairs = zip(slots, rankers, strict=True)
    return [propose_entries(s.context, shipped._replace(ranker=ranker), 10) for s, ranker in pairs]


def methods() -> Iterator[tuple[str, list[Proposed]]]:
    slots = read_gold(resources := resources_for())
    rankers = held_out_rankers(slots)
    yield "ranked", ranked(slots, rankers)
    written = (slot.gold.model_written for slot in slots)
    yield (
        "A large model's lists alone",
        [{v: [dstdict.Entry(phrase=p) for p in lists[v]] for v in lists} for lists in written],
    )
    yield "ranked, with those as candidates", ranked(read_gold(resources, with_lists=True), rankers)
    built = [dstdict.build(s.gold.ontology, method="radius") for s in slots]
    yield "radius", [entries for dictionary in built for entries in dictionary.slots.values()]
    for source in sources_in_use(()) if "--ablate" in sys.argv else ():
        if not source.is_brought and source.name != "seeds":  # The gold gives those nothing.
            fewer = read_gold(resources_for(left_out=[source.name]))
            yield f"ranked, without `{source.name}`", ranked(fewer, held_out_rankers(fewer))


def row(name: str, proposed: list[Proposed]) -> list[str]:
    figures = measures(golds := gold_slots(), [*map(offered, proposed)])
    return [name, *(f"{x:.3f}" for x in (*figures, measures(golds, [*map(accepted, proposed)])[0]))]


if __name__ == "__main__":
    header = ["Method", "Recall@10", "Wrong sibling", "Recall of accepted entries"]
    print_table(header, (row(*method) for method in methods()))
