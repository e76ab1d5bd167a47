"""The ranked method: gather candidates, score them, and give each phrase to one value."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from dstdict.building.gathering import FOR_NAMES, Judged, collect, gather
from dstdict.building.offers import BROUGHT, Candidate
from dstdict.building.ranker import Ranker
from dstdict.building.slot_context import SlotContext
from dstdict.building.teaching import lessons
from dstdict.building.topics import Target
from dstdict.model.dictionary import Entry, Status

Scored = tuple[float, Judged]

_SPARE = 40  # candidates kept beyond those asked for, as siblings may win some
_REJECTIONS_KEPT = 3
_SHARE_POWER = 2
_CLEAR_SHARE = 0.75
# The ranker never saw lists or logs, so their evidence is added to its own.
_LISTED, _PLACE_POWER = 0.5, 0.1  # a list alone gives its first phrase this score
_ATTESTED, _SLIP = 0.7, -2.0  # log odds: a gain for being in the logs, and a floor for a typo there
_IN_BOOK = 0.06  # authors seldom list a long phrase, such as "face to face", however right


def propose_slot(slot: SlotContext, ranker: Ranker, entries: int) -> dict[str, list[Entry]]:
    if slot.topic.kind == "names":
        return dict(_for_names(slot))
    return rank(slot, gather(slot), ranker, entries)


def rank(
    slot: SlotContext, found: Iterable[tuple[Target, list[Judged]]], ranker: Ranker, entries: int
) -> dict[str, list[Entry]]:
    """Each value's entries, best first, and then a few that were turned down."""
    offered: dict[Target, list[Scored]] = {}
    barred: dict[Target, list[Scored]] = {}
    for target, judged in found:
        scored = _best_first(zip(_scores(slot, target, judged, ranker), judged, strict=True))
        room = entries + _SPARE + len(target.accepted) + len(target.rejected)
        offered[target] = _first([s for s in scored if not s[1].bar], room)
        barred[target] = [s for s in scored if s[1].bar]
    ranked = {}
    for target, kept, lost in _apportioned(offered):
        turned_down = _first(_best_first([*barred[target], *lost]), _REJECTIONS_KEPT)
        ranked[target.value] = [_entry(slot, *scored) for scored in (*kept, *turned_down)]
    return ranked


def _scores(
    slot: SlotContext, target: Target, judged: Sequence[Judged], ranker: Ranker
) -> Iterator[float]:
    candidates = [one.candidate for one in judged]
    log_odds = ranker.log_odds([c.clues for c in candidates]) + lessons(slot, target, candidates)
    for one, odds in zip(judged, log_odds.tolist(), strict=True):
        candidate = one.candidate
        if slot.logs and candidate.key in slot.logs.counts:
            odds = max(odds + _ATTESTED, _SLIP if candidate.clue("spelling") else odds)
        own = 1 / (1 + math.exp(-max(odds, -30)))
        listed = _LISTED * candidate.clue("listed") ** _PLACE_POWER
        in_book = 0 if one.doubt else _IN_BOOK * candidate.clue("book early")
        yield 1 - (1 - own) * (1 - listed) * (1 - in_book)


def _best_first(scored: Iterable[Scored]) -> list[Scored]:
    return sorted(scored, key=lambda s: (-round(s[0], 4), s[1].candidate.key))


def _first(scored: list[Scored], count: int) -> list[Scored]:
    """The best, and any others that are sure or that the user brought."""
    return [
        (score, judged)
        for place, (score, judged) in enumerate(scored)
        if place < count
        or not BROUGHT.isdisjoint(judged.candidate.sources)
        or (judged.candidate.clue("sure") and not judged.bar)
    ]


def _apportioned(
    offered: Mapping[Target, list[Scored]],
) -> Iterator[tuple[Target, list[Scored], list[Scored]]]:
    """What each value keeps and loses. A contested phrase is worth less to its winner, too."""
    claims: dict[str, dict[Target, float]] = defaultdict(dict)
    for target, scored in offered.items():
        for score, judged in scored:
            # Another way to write a value is that value's, whatever the ranker makes of it.
            claims[judged.candidate.key][target] = score + judged.candidate.clue("written")
    for target, scored in offered.items():
        kept, lost = [], []
        for score, judged in scored:
            claim = claims[judged.candidate.key]
            winner, *others = sorted(claim, key=claim.__getitem__, reverse=True)
            share = claim[target] / sum(claim.values())
            if winner is not target:
                lost.append((score, replace(judged, bar=f"fits '{winner.value}' better")))
                continue
            if share < _CLEAR_SHARE:
                judged = replace(judged, doubt=judged.doubt or f"also fits '{others[0].value}'")
            kept.append((score * share**_SHARE_POWER, judged))
        yield target, _best_first(kept), lost


def _for_names(slot: SlotContext) -> Iterator[tuple[str, list[Entry]]]:
    """A name has no rephrasings, so nothing is ranked: other spellings are sure, or suggested."""
    for target, candidates in collect(slot, slot.topic.targets, FOR_NAMES).items():
        entries = []
        for candidate in sorted(candidates, key=lambda c: not c.clue("sure")):
            bar = slot.conflicts.reason(candidate.key, target)
            if not bar or candidate.clue("listed"):
                entries.append(_entry(slot, None, Judged(candidate, None, bar, None)))
        yield target.value, entries


def _entry(slot: SlotContext, score: float | None, judged: Judged) -> Entry:
    candidate, logs = judged.candidate, slot.logs
    count = logs.counts[candidate.key] if logs else 0
    is_sourced = not count or "utterances" in candidate.sources
    return Entry(
        phrase=candidate.phrase,
        status=_status(judged),
        sources=(*candidate.sources, *([] if is_sourced else ["utterances"])),
        distance=_distance(candidate),
        score=None if score is None else round(score, 3),
        rival=judged.rival,
        reason=judged.bar or judged.doubt,
        count=count or None,
        example=logs.example(candidate.key) if logs and count else None,
        reviewed=False,
    )


def _status(judged: Judged) -> Status:
    if judged.bar:
        return "rejected"
    return "accepted" if judged.candidate.clue("sure") and not judged.doubt else "suggested"


def _distance(candidate: Candidate) -> float | None:
    if not candidate.clue("has vector"):
        return None
    return round(max(0.0, 1 - candidate.clue("fitted cosine")), 3)
