"""Does a rebuild learn from decisions? A simulated reviewer accepts what the gold lists, and no more.

Both ways read the same number of entries for each value. Rankers are held out by owner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean

from common import print_table
from gold import Lists, comparable
from recall import held_out_rankers, offered
from train_ranker import Gathered, gather_gold

import dstdict
from dstdict.building.ranked import propose_slot
from dstdict.building.ranker import Ranker
from dstdict.building.teaching import taught
from dstdict.text import phrase_key

ROUNDS = (5, 10)  # entries read for each value, before the rebuild and again after it


def rebuilt(one: Gathered, ranker: Ranker, read: Lists) -> Lists:
    """What was read, and then what the rebuild offers."""

    def decided(value: str, phrase: str) -> dstdict.Entry:
        is_right = comparable(phrase) in one.gold.synonyms[value]
        return dstdict.Entry(phrase=phrase, status="accepted" if is_right else "rejected")

    decisions = {value: [decided(value, phrase) for phrase in read[value]] for value in read}
    slot = replace(one.slot, topic=taught(one.slot.topic, decisions, repel=False))
    return {
        value: [
            *read[value],
            *(p for p in new if phrase_key(p) not in map(phrase_key, read[value])),
        ]
        for value, new in offered(propose_slot(slot, ranker, max(ROUNDS))).items()
    }


def recall(slots: Sequence[Gathered], lists: Sequence[Lists], count: int) -> float:
    """The share of a value's gold synonyms that were found, averaged over values and then slots."""
    shares = [
        [
            len({*map(comparable, found.get(value, [])[:count])} & gold) / len(gold)
            for value, gold in one.gold.synonyms.items()
            if gold
        ]
        for one, found in zip(slots, lists, strict=True)
    ]
    return mean(map(mean, filter(None, shares)))


def rows() -> Iterator[list[str]]:
    slots = gather_gold()
    pairs = list(zip(slots, held_out_rankers(slots), strict=True))
    first = [offered(propose_slot(one.slot, ranker, max(ROUNDS))) for one, ranker in pairs]
    for size in ROUNDS:
        read = [{value: found[:size] for value, found in lists.items()} for lists in first]
        second = [rebuilt(*pair, lists) for pair, lists in zip(pairs, read, strict=True)]
        ways = (first, size), (first, 2 * size), (second, 2 * size)
        yield [f"{size} + {size}", *(f"{recall(slots, *way):.3f}" for way in ways)]


if __name__ == "__main__":
    print_table(
        ["Entries read", "The first round", "Reading on", "Rebuilding, then reading"], rows()
    )
