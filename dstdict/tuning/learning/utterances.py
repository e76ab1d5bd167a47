"""What the training turns say, beside what the dictionary already finds in them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from dstdict.matching.matcher import Matcher
from dstdict.model.dictionary import Dictionary
from dstdict.model.masking import masked
from dstdict.model.phrases import Pair
from dstdict.model.tokens import CLAUSE_END, joined, located_tokens
from dstdict.tracking.dialogues import Dialogue
from dstdict.tracking.labels import Speller
from dstdict.tracking.services import Matchers, Services

_LONGEST_PHRASE = 4  # words; a longer run is a sentence, which will not be said again
_LONGEST_UTTERANCE = 1_000  # characters; the rest of a longer one is not read
_FLATTENING = 0.3  # Recognisers are overconfident, and their later hypotheses show their errors.
_MASK = re.compile(r"\[\w+\]")  # as `masked` writes it


class Reading(NamedTuple):
    text: str  # masked
    spans: dict[str, tuple[int, int]]  # where each phrase is that an entry could match, by its key
    mentions: dict[Pair, list[tuple[int, int]]]


@dataclass(frozen=True)
class Utterance:
    """What a user typed, or one of the recogniser's hypotheses of what they said."""

    dialogue: int
    turn: int  # counted through all the dialogues
    weight: float  # The turn's likeliest hypothesis has 1.
    reading: Reading
    goal: Mapping[str, tuple[str, ...]]
    unexplained: frozenset[Pair]  # the changes of goal that the dictionary does not account for
    services: Services = ()

    def free_phrases(self) -> Iterator[str]:
        """Yield the keys of the phrases that would not hide a mention of the user's goal."""
        mentions = self.reading.mentions.items()
        right = [s for (slot, v), spans in mentions if v in self.goal.get(slot, ()) for s in spans]
        for key, span in self.reading.spans.items():
            if not any(overlap(span, other) for other in right):
                yield key


def overlap(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def read_utterances(dialogues: Sequence[Dialogue], dictionary: Dictionary) -> list[Utterance]:
    """List every hypothesis of every turn, in order, with a turn's likeliest first."""
    matchers, speller = Matchers(dictionary), Speller(dictionary.ontology)
    read = cache(lambda text, s: _read(masked(text)[:_LONGEST_UTTERANCE], matchers.of(s)))
    turns = (
        (number, turn, changes, label.goal)
        for number, dialogue in enumerate(dialogues)
        for (turn, changes), label in zip(dialogue.informing(), dialogue.labels, strict=True)
    )
    utterances = []
    for place, (number, turn, changes, goal) in enumerate(turns):
        # After "Did you say thai?", a "yes" accounts for the change of goal.
        offered = {(s := speller.slot(act.slot), speller.value(s, act.value)) for act in turn.acts}
        for text, probability in turn.heard:
            reading = read(text, turn.services)
            weight = (probability / turn.heard[0][1]) ** _FLATTENING
            unexplained = frozenset(changes).difference(reading.mentions, offered)
            utterances.append(
                Utterance(number, place, weight, reading, goal, unexplained, turn.services)
            )
    return utterances


def _read(text: str, matcher: Matcher) -> Reading:
    mentions: dict[Pair, list[tuple[int, int]]] = {}
    for slot, value, start, end, _ in matcher.find(text):
        mentions.setdefault((slot, value), []).append((start, end))
    found = {span for spans in mentions.values() for span in spans}
    # The matcher prefers the longer phrase, so a mere part of a mention would never match.
    spans = {
        key: (start, end)
        for key, start, end in _runs(text)
        if (start, end) in found or not any(a <= start and end <= b for a, b in found)
    }
    return Reading(text, spans, mentions)


def _runs(text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the key, start and end of each run of words within a clause."""
    # Punctuation stands in for what was masked, so that no phrase holds it or runs over it.
    text = _MASK.sub(lambda mask: ";" * len(mask[0]), text)
    found = located_tokens(text)
    for first, token in enumerate(found):
        for last in range(first, min(len(found), first + _LONGEST_PHRASE)):
            if last > first and CLAUSE_END.search(text, found[last - 1].end, found[last].start):
                break
            yield joined([t.key for t in found[first : last + 1]]), token.start, found[last].end
