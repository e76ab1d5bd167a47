"""Which entries win and lose turns, and which values are still missed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dstdict.dictionary import Dictionary
from dstdict.matching import Matcher
from dstdict.text import own_keys, phrase_key
from dstdict.tracking.dialogues import Dialogue, Turn
from dstdict.tracking.metrics import Predictions, is_right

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


def entry_effects(
    dictionary: Dictionary,
    dialogues: Sequence[Dialogue],
    predictions: Predictions,
    baseline: Predictions,
) -> tuple[list[EntryEffect], list[EntryEffect]]:
    """The entries that win most turns, and those that lose most."""
    matcher = Matcher(dictionary)
    counts: dict[Firing, Counter[int]] = defaultdict(Counter)
    for dialogue, *beliefs in zip(dialogues, predictions, baseline, strict=True):
        for turn, label, ours, theirs in zip(
            dialogue.turns, dialogue.labels, *beliefs, strict=True
        ):
            for firing in _firings(matcher, turn):
                slot = firing[0]
                counts[firing][is_right(ours, label, slot) - is_right(theirs, label, slot)] += 1
    effects = [EntryEffect(*f, n.total(), n[1], n[-1]) for f, n in sorted(counts.items())]
    wins = sorted((e for e in effects if e.won), key=lambda effect: -effect.won)
    losses = sorted((e for e in effects if e.lost), key=lambda effect: -effect.lost)
    return wins[:_LISTED], losses[:_LISTED]


def _firings(matcher: Matcher, turn: Turn) -> Iterator[Firing]:
    heard: dict[Firing, float] = defaultdict(float)
    for text, weight in turn.heard:
        for match in matcher.find(text):
            if (key := phrase_key(text[match.start : match.end])) not in own_keys(match.value):
                heard[match.slot, match.value, key] += weight
    return (firing for firing, weight in heard.items() if weight >= _LEAST_HEARD)


def missed_values(dialogues: Sequence[Dialogue], predictions: Predictions) -> list[MissedValue]:
    texts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for dialogue, beliefs in zip(dialogues, predictions, strict=True):
        for (turn, informed), label, belief in zip(
            dialogue.informing(), dialogue.labels, beliefs, strict=True
        ):
            for slot, value in informed:
                if not is_right(belief, label, slot):
                    texts[slot, value][turn.text] += 1
    missed = [
        MissedValue(*pair, said.total(), [text for text, _ in said.most_common(_EXAMPLES)])
        for pair, said in sorted(texts.items())
    ]
    return sorted(missed, key=lambda value: -value.turns)[:_LISTED]
