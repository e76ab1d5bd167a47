"""Accepted entries that fire mostly where the slot's other phrases do not: "dear" in "dear bot".

A use is unlike the others if its nearest words never stand near another phrase of the slot.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile

import numpy as np

from dstdict.hearing.matched_log import MatchedLog, Mention
from dstdict.hearing.report import Misfire
from dstdict.logs.mining import MARK, Mine
from dstdict.model.phrases import own_keys

_WINDOW = 3  # words on each side, within the clause
_MOST_READ = 500  # So many lines of each phrase are read.
_LEAST_UNLIKE = 3  # uses
# A phrase misfires if the share of its uses that are unlike exceeds that of the slot's other
# phrases by this much. Where every line is different, nothing can be told, so nothing is listed.
_MORE_UNLIKE = 0.5

Uses = dict[int, set[str]]
"""The telling words near each place of one phrase."""


def misfires(log: MatchedLog, is_minor: Callable[[str], bool]) -> Iterator[Misfire]:
    mine, by_slot = log.mine, defaultdict[str, dict[Mention, Uses]](dict)
    counts = Counter[Mention]()
    for mark, mentions in log.mentions.items():
        places = mine.places(mine.vocabulary[mark])
        uses = {place: _neighbours(mine, place, is_minor) for place in places[:_MOST_READ].tolist()}
        for mention in mentions:
            by_slot[mention.slot].setdefault(mention, {}).update(uses)
            counts[mention] += mine.count(places)
    for phrases in by_slot.values():
        for mention, unlike in _unlike_the_others(mine, phrases):
            if mention.key not in own_keys(mention.value):
                example = mine.example(np.array(unlike))
                yield Misfire(mention.key, mention.slot, mention.value, counts[mention], example)


def _unlike_the_others(
    mine: Mine, phrases: dict[Mention, Uses]
) -> Iterator[tuple[Mention, list[int]]]:
    phrases_near = Counter(
        word for uses in phrases.values() for word in set().union(*uses.values())
    )
    unlike = {
        mention: [p for p, near in uses.items() if near and all(phrases_near[w] == 1 for w in near)]
        for mention, uses in phrases.items()
    }

    def said(places: list[int]) -> int:
        return int(mine.weights(np.array(places, np.intp)).sum())

    sums = {
        mention: np.array([said(unlike[mention]), said([*phrases[mention]])]) for mention in unlike
    }
    total = sum(sums.values(), np.zeros(2))
    for mention, own in sums.items():
        others = total - own
        if min(own[0], others[1]) >= _LEAST_UNLIKE and (
            own[0] / own[1] - others[0] / others[1] > _MORE_UNLIKE
        ):
            yield mention, unlike[mention]


def _neighbours(mine: Mine, place: int, is_minor: Callable[[str], bool]) -> set[str]:
    sides = mine.words[place - _WINDOW : place][::-1], mine.words[place + 1 : place + 1 + _WINDOW]
    words = (mine.vocabulary[number] for side in sides for number in takewhile(bool, side.tolist()))
    return {word for word in words if not word.startswith(MARK) and not is_minor(word)}
