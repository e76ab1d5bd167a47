"""Which entries win and lose turns, and which values are still missed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dstdict.matching.matcher import Matcher
from dstdict.model.dictionary import Dictionary, Entries
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import contains, own_keys, phrase_key
from dstdict.tracking.dialogues import Belief, Dialogue, Label, Turn
from dstdict.tracking.metrics import Predictions, is_right
from dstdict.tracking.services import Matchers

_LISTED = 10
_EXAMPLES = 3
_LEAST_HEARD = 0.1

Firing = tuple[str, str, str]


@dataclass(frozen=True)
class EntryEffect:
    """Of the turns in which an entry fired, those whose slot only the dictionary's tracker got
    right (`won`), and those that only the baseline did (`lost`)."""

    slot: str
    value: str
    phrase: str
    fired: int
    won: int
    lost: int


@dataclass(frozen=True)
class MissedValue:
    """`turns` counts where the user's goal became this value and the tracker's did not."""

    slot: str
    value: str
    turns: int
    examples: list[str]
    suggested: list[str]  # its entries that those turns hold, and that are not yet accepted


def entry_effects(
    dictionary: Dictionary,
    dialogues: Sequence[Dialogue],
    predictions: Predictions,
    baseline: Predictions,
) -> tuple[list[EntryEffect], list[EntryEffect]]:
    """The entries that win most turns, and those that lose most."""
    matchers = Matchers(dictionary)
    counts: dict[Firing, Counter[int]] = defaultdict(Counter)
    for dialogue, *beliefs in zip(dialogues, predictions, baseline, strict=True):
        for turn, label, ours, theirs in zip(
            dialogue.turns, dialogue.labels, *beliefs, strict=True
        ):
            for firing in _firings(matchers.of(turn.services), turn):
                slot = firing[0]
                counts[firing][
                    _is_tracked(ours, label, slot) - _is_tracked(theirs, label, slot)
                ] += 1
    effects = [EntryEffect(*f, n.total(), n[1], n[-1]) for f, n in sorted(counts.items())]
    wins = sorted((e for e in effects if e.won), key=lambda effect: -effect.won)
    losses = sorted((e for e in effects if e.lost), key=lambda effect: -effect.lost)
    return wins[:_LISTED], losses[:_LISTED]


def _is_tracked(belief: Belief, label: Label, slot: str) -> bool:
    """Right, and not by the luck of being first among values that are all as likely."""
    best, runner_up, *_ = [*sorted(belief.get(slot, {}).values(), reverse=True), 0, 0]
    return is_right(belief, label, slot) and (slot not in label.goal or best > runner_up)


def _firings(matcher: Matcher, turn: Turn) -> Iterator[Firing]:
    heard: dict[Firing, float] = defaultdict(float)
    for text, weight in turn.heard:
        for match in matcher.find(text):
            if (key := phrase_key(text[match.start : match.end])) not in own_keys(match.value):
                heard[match.slot, match.value, key] += weight
    return (firing for firing, weight in heard.items() if weight >= _LEAST_HEARD)


def missed_values(
    dialogues: Sequence[Dialogue], predictions: Predictions, known: Entries
) -> list[MissedValue]:
    """`known` has every value of the ontology. Other labels are reported elsewhere."""
    texts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for dialogue, beliefs in zip(dialogues, predictions, strict=True):
        for (turn, informed), label, belief in zip(
            dialogue.informing(), dialogue.labels, beliefs, strict=True
        ):
            for slot, value in informed:
                is_known = slot in known and (value in known[slot] or value == DONTCARE)
                if is_known and not _is_tracked(belief, label, slot):
                    texts[slot, value][turn.text] += 1
    missed = []
    for (slot, value), said in sorted(texts.items(), key=lambda t: (-t[1].total(), t[0]))[:_LISTED]:
        keys = [*map(phrase_key, said)]
        waiting = (entry for entry in known[slot].get(value, ()) if entry.status == "suggested")
        suggested = [e.phrase for e in waiting if any(contains(key, e.key) for key in keys)]
        examples = [text for text, _ in said.most_common(_EXAMPLES)]
        missed.append(MissedValue(slot, value, said.total(), examples, suggested))
    return missed
