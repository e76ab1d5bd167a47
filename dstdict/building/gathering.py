"""Each value's candidates from every source, with their clues and what speaks against them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from dstdict.building import second_hand
from dstdict.building.doubts import OTHER_NUMBER, Doubts
from dstdict.building.features import measure
from dstdict.building.offers import Candidate, Offer, merged
from dstdict.building.slot_context import SlotContext
from dstdict.building.sources import (
    book,
    composed,
    inflected,
    lists,
    neighbours,
    seeds,
    utterances,
    variants,
    wordnet_senses,
)
from dstdict.building.topics import Target

CandidateSource = Callable[[SlotContext, Sequence[Target]], Iterator[tuple[Target, Offer]]]

# The first source to offer a phrase gives its spelling.
SOURCES: dict[str, CandidateSource] = {
    "candidates": partial(lists.offers, "candidates"),
    "chat": partial(lists.offers, "chat"),
    "phrasebook": book.offers,
    "written": variants.written,
    "spelling": variants.spelling,
    "inflection": inflected.offers,
    "wordnet": wordnet_senses.offers,
    "composed": composed.offers,
    "utterances": utterances.offers,
    "vectors": neighbours.offers,
    "seeds": seeds.offers,
}
FOR_NAMES = ("candidates", "written", "spelling", "utterances")
_VALUES_AT_ONCE = 200


@dataclass(frozen=True)
class Judged:
    """A `bar` turns a candidate down. A `doubt` only keeps it from being accepted."""

    candidate: Candidate
    rival: str | None
    bar: str | None
    doubt: str | None


def gather(
    slot: SlotContext, sources: Collection[str] = SOURCES
) -> Iterator[tuple[Target, list[Judged]]]:
    targets = slot.topic.targets
    for start in range(0, len(targets), _VALUES_AT_ONCE):
        some = targets[start : start + _VALUES_AT_ONCE]
        found = collect(slot, some, sources)
        slot.vectors([c.key for candidates in found.values() for c in candidates])  # in one batch
        yield from ((target, _judged(slot, target, found[target])) for target in some)
        slot.meanings.forget()


def collect(
    slot: SlotContext, targets: Sequence[Target], sources: Collection[str]
) -> dict[Target, list[Candidate]]:
    offered = defaultdict(list)
    for name, source in SOURCES.items():
        for target, offer in source(slot, targets) if name in sources else ():
            offered[target].append((name, offer))
    for found in offered.values() if slot.is_english else ():
        found += [pair for pair in second_hand.offers(merged(found)) if pair[0] in sources]
    taken = slot.topic.value_keys
    return {t: [c for c in merged(offered[t]) if c.key and c.key not in taken] for t in targets}


def _judged(slot: SlotContext, target: Target, candidates: list[Candidate]) -> list[Judged]:
    if not candidates:
        return []
    doubts, judged = Doubts(slot, target), []
    for candidate, rival in zip(candidates, measure(slot, target, candidates), strict=True):
        bar = slot.conflicts.bars(candidate.key, target)
        doubt = None if bar else doubts.reason(candidate)
        if doubt == OTHER_NUMBER and target.is_code:
            bar, doubt = doubt, None
        if doubt:
            candidate.clues[f"doubt: {doubt.partition(chr(39))[0].strip()}"] = 1
        named = slot.topic.targets[rival].value if rival >= 0 else None
        judged.append(Judged(candidate, named, bar, doubt))
    return judged
