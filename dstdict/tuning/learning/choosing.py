"""Choosing phrases one at a time, each for the changes of goal that earlier ones left unexplained.

So once "pricey" is learned, neither "a pricey place" nor "place" has anything left to explain.
"""

import heapq
from collections.abc import Iterator

from dstdict.building.selection.carrying import Claim
from dstdict.model.dictionary import LEARNED, Entry
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import Pair
from dstdict.model.reasons import Code, Reason
from dstdict.tuning.learning.counting import Count, Index, Tally
from dstdict.tuning.settings import LEAST_LEARNED_SCORE

_GOOD_SCORE = 0.6  # Above this, the phrase that explains most goes first, and not the surest.
_WORD_DISCOUNT = 0.9  # Of two phrases that explain about as much, the shorter goes first.
CLEAR_SHARE = 0.75  # as in a build's contests
_LONGEST_EXAMPLE = 200  # characters


def choose_phrases(index: Index, tally: Tally) -> Iterator[Claim]:
    """Yield a suggested entry for each phrase that is learned, the most useful first."""

    def place(key: str, pair: Pair, count: Count) -> tuple[float, float, str, Pair]:
        use = (count.changes + index.chance(key, pair)) * _WORD_DISCOUNT ** len(key.split())
        return -round(min(count.score, _GOOD_SCORE), 6), -round(use, 6), key, pair

    queue = sorted(
        place(key, pair, count)
        for key, pair in index.candidates
        if (count := tally.count(key, pair, LEAST_LEARNED_SCORE)) and index.priors.allows(key, pair)
    )
    owners: dict[str, str] = {}
    while queue:
        _, _, key, pair = before = heapq.heappop(queue)
        count = tally.count(key, pair, LEAST_LEARNED_SCORE)
        # Only a phrase of no preference is offered in several slots.
        if not count or (key in owners and {owners[key], pair[1]} != {DONTCARE}):
            continue
        if (now := place(key, pair, count)) > before:
            heapq.heappush(queue, now)
            continue
        owners[key] = pair[1]
        yield *pair, _entry(key, pair, count, index, tally)
        tally.learn(key, pair)


def _entry(key: str, pair: Pair, count: Count, index: Index, tally: Tally) -> Entry:
    shown = (index.utterances[row] for row in count.rows)
    text, spans, _ = min(shown, key=lambda u: (-u.weight, len(u.reading.text))).reading
    start, end = spans[key]
    is_shared = pair[1] == DONTCARE and _fits_other_slots(key, pair, index, tally)
    return Entry(
        phrase=" ".join(text[start:end].lower().split()),
        status="suggested",
        sources=(LEARNED,),
        score=round(count.score, 3),
        reason=Reason(Code.ALSO_FITS_SLOT).message if is_shared else None,
        count=len({index.utterances[row].turn for row in tally.right_rows(key, pair)}),
        example=" ".join(text[max(0, end - _LONGEST_EXAMPLE) :][:_LONGEST_EXAMPLE].split()),
        reviewed=False,
    )


def _fits_other_slots(key: str, pair: Pair, index: Index, tally: Tally) -> bool:
    """True for a phrase such as "never mind", whose slot only the system's question gives."""
    changes = [(row, index.utterances[row].unexplained) for row in tally.rows_with(key).tolist()]
    own = [row for row, pairs in changes if pair in pairs]
    in_any_slot = [row for row, pairs in changes if any(v == DONTCARE for _, v in pairs)]
    return index.weight(own) < CLEAR_SHARE * index.weight(in_any_slot)
