"""Does a rebuild learn from decisions? A simulated reviewer accepts just what the gold lists.

Both ways read the same number of entries for each value. Rankers are held out by owner.
"""

from collections.abc import Iterator, Sequence
from statistics import mean

from common import print_table
from gold import comparable
from recall import held_out_rankers
from train_ranker import ReadSlot, read_gold, resources_for

import dstdict
from dstdict.building.inputs.reviews import taught
from dstdict.building.pipeline import propose_entries, read_slot
from dstdict.building.scoring.networks import Network, shipped_networks

Entries = dict[str, list[dstdict.Entry]]

ROUNDS = (5, 10)  # entries read for each value, before the rebuild and again after it


def standing(one: ReadSlot, ranker: Network) -> Entries:
    networks = shipped_networks("english")._replace(ranker=ranker)
    found = propose_entries(one.context, networks, max(ROUNDS))
    return {value: [e for e in found[value] if e.status != "rejected"] for value in found}


def with_decisions(one: ReadSlot, read: Entries) -> ReadSlot:
    def decided(value: str, entry: dstdict.Entry) -> dstdict.Entry:
        is_right = comparable(entry.phrase) in one.gold.synonyms[value]
        return entry.model_copy(update={"status": "accepted" if is_right else "rejected"})

    decisions = {value: [decided(value, entry) for entry in read[value]] for value in read}
    slot = taught(one.context.slot, decisions, repel=False)
    return ReadSlot(one.gold, read_slot(slot, one.context.resources))


def followed_by(read: Entries, rebuilt: Entries) -> Entries:
    """A rebuild offers nothing again that was decided."""
    keys = {value: {entry.key for entry in entries} for value, entries in read.items()}
    return {v: [*read[v], *(e for e in rebuilt[v] if e.key not in keys[v])] for v in read}


def recall(slots: Sequence[ReadSlot], lists: Sequence[Entries], count: int) -> float:
    """The share of a value's gold synonyms that were found, averaged over values and then slots."""
    shares = [
        [
            len({comparable(e.phrase) for e in found.get(value, [])[:count]} & gold) / len(gold)
            for value, gold in one.gold.synonyms.items()
            if gold
        ]
        for one, found in zip(slots, lists, strict=True)
    ]
    return mean(map(mean, filter(None, shares)))


def rows() -> Iterator[list[str]]:
    slots = read_gold(resources_for())
    pairs = list(zip(slots, held_out_rankers(slots), strict=True))
    first = [standing(one, ranker) for one, ranker in pairs]
    for size in ROUNDS:
        read = [{value: found[:size] for value, found in lists.items()} for lists in first]
        second = [
            followed_by(lists, standing(with_decisions(one, lists), ranker))
            for (one, ranker), lists in zip(pairs, read, strict=True)
        ]
        ways = (first, size), (first, 2 * size), (second, 2 * size)
        yield [f"{size} + {size}", *(f"{recall(slots, *way):.3f}" for way in ways)]


if __name__ == "__main__":
    print_table(
        ["Entries read", "The first round", "Reading on", "Rebuilding, then reading"], rows()
    )
