"""A log after matching. Each match is one mark among its words, and what is left is unmatched."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dstdict.hearing.report import SlotCoverage
from dstdict.logs.mining import MARK, Mine, words_of
from dstdict.logs.utterances import Utterance
from dstdict.matching.matcher import Matcher
from dstdict.model.dictionary import Dictionary
from dstdict.model.phrases import name_key, phrase_key
from dstdict.progress import track


class Mention(NamedTuple):
    """A phrase of the dictionary that the log has."""

    slot: str
    value: str
    key: str


class MatchedLog:
    def __init__(self, dictionary: Dictionary, utterances: Counter[Utterance]) -> None:
        self.slots, self.lines, self.matched = list(dictionary.slots), utterances.total(), 0
        self._dictionary, self._matched_by_slot = dictionary, Counter[str]()
        self._marks: dict[tuple[Mention, ...], str] = {}
        texts = [utterance.text for utterance in utterances]
        self.mine = Mine(texts, [*utterances.values()], self._marked_lines(utterances))
        # These are by word number. A phrase of two slots is one mark with two mentions.
        self.mentions = {self.mine.number_of[mark]: found for found, mark in self._marks.items()}
        self.heard = Counter[tuple[str, str]]()  # This counts each value's mentions.
        for mentions, mark in self._marks.items():
            count = self.mine.count(self.mine.places(mark))
            self.heard.update({mention[:2]: count for mention in mentions})
        numbers = {name_key(slot): number for number, slot in enumerate(self.slots)}
        asked = {name: numbers.get(name_key(name), -1) for name in {u.asked for u in utterances}}
        # For each line, this is the number of the slot that was asked for, or -1.
        self.asked = np.array([asked[utterance.asked] for utterance in utterances], np.int32)

    def coverage(self) -> Iterator[SlotCoverage]:
        for slot, values in self._dictionary.slots.items():
            described, sayable = self._dictionary.ontology.slots.get(slot), list(values)
            if described and described.kind == "boolean":  # Its false value is said by negation.
                sayable = [value for value in values if value == described.true_value]
            never_heard = tuple(value for value in sayable if not self.heard[slot, value])
            yield SlotCoverage(slot, self._matched_by_slot[slot], never_heard)

    def _marked_lines(self, utterances: Counter[Utterance]) -> Iterator[list[str]]:
        find = Matcher(self._dictionary).find
        for (text, _), times in track(utterances.items(), "Matching the log"):
            by_span: dict[tuple[int, int], list[Mention]] = {}
            for slot, value, start, end, _ in find(text):
                mention = Mention(slot, value, phrase_key(text[start:end]))
                by_span.setdefault((start, end), []).append(mention)
            words, done = list[str](), 0
            for (start, end), mentions in by_span.items():
                mark = self._marks.setdefault(tuple(mentions), f"{MARK}{len(self._marks)}")
                words += (*words_of(text[done:start]), mark)
                done = end
            self.matched += times * bool(by_span)
            for slot in {mention.slot for mentions in by_span.values() for mention in mentions}:
                self._matched_by_slot[slot] += times
            yield words + words_of(text[done:])
