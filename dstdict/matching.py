"""Finding a dictionary's phrases in text. A bot can ship this: it loads no vectors or models."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from dstdict.dictionary import Dictionary, accepted_phrases
from dstdict.files import StrPath
from dstdict.negation import negation_in
from dstdict.ontology import DONTCARE, base_language
from dstdict.text import own_keys, phrase_key, token_offsets, tokens

T = TypeVar("T")
Span = tuple[int, int, tuple[T, ...]]
"""The first token, the one after the last, and what they stand for."""

_CLAUSE_END = re.compile(r"[.,;:!?()–—…]|\s-")
_CLAUSE_REACH = 12  # tokens


class Match(NamedTuple):
    """`text[start:end]` names `value`."""

    slot: str
    value: str
    start: int
    end: int
    negated: bool


class SlotName(NamedTuple):
    slot: str
    start: int
    end: int


class PhraseTable(Generic[T]):
    """Phrase keys and their meanings, looked up by first token."""

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[tuple[str, ...], tuple[T, ...]] = {}
        lengths = defaultdict(set)
        for key, meaning in phrases:
            words = tuple(key.split())
            if words and meaning not in (known := self.meanings.get(words, ())):
                self.meanings[words] = (*known, meaning)
                lengths[words[0]].add(len(words))
        self._lengths = dict(lengths)
        self._first_words = frozenset(lengths)

    def spans(self, words: list[str]) -> list[Span[T]]:
        """Left to right. Of phrases that overlap, the longest wins, and then the first."""
        if self._first_words.isdisjoint(words):
            return []
        found: list[Span[T]] = []
        lengths, overlap = self._lengths, False
        for first, word in enumerate(words):
            if word in lengths:
                for length in lengths[word]:
                    last = first + length
                    if last <= len(words) and (meant := self.meanings.get((*words[first:last],))):
                        overlap = overlap or bool(found and first < found[-1][1])
                        found.append((first, last, meant))
        return _longest_first(found) if overlap else found


def _longest_first(spans: list[Span[T]]) -> list[Span[T]]:
    kept = []
    taken: set[int] = set()
    for span in sorted(spans, key=lambda span: (span[0] - span[1], span[0])):
        if taken.isdisjoint(covered := range(span[0], span[1])):
            taken.update(covered)
            kept.append(span)
    return sorted(kept)


class Matcher:
    """Finds values by their own names and their accepted entries, on token boundaries."""

    def __init__(self, dictionary: Dictionary | StrPath, *, fuzzy: bool = False) -> None:
        if not isinstance(dictionary, Dictionary):
            dictionary = Dictionary.load(dictionary)
        language = base_language(dictionary.language)
        self._values = PhraseTable(value_phrases(dictionary))
        self._names = PhraseTable(name_phrases(dictionary))
        self._negation = negation_in(language)
        self._triggers = self._negation.triggers
        self._mend = None
        if fuzzy:
            from dstdict.typos import TypoMender

            meanings: dict[str, set[Hashable]] = defaultdict(set)
            for words, meant in self._values.meanings.items():
                for word in words:
                    meanings[word].update(meant)
            rejected = (e.key for _, _, e in dictionary.entries() if e.status == "rejected")
            self._mend = TypoMender(meanings, rejected, language).mend

    def find(self, text: str) -> list[Match]:
        """The values that `text` names, in order. A phrase that two slots share matches twice."""
        words = tokens(text)
        if self._mend:
            words = [*map(self._mend, words)]
        spans = self._values.spans(words)
        if not spans:
            return []
        if self._triggers.isdisjoint(words):
            places = token_offsets(text, spans)
            return [
                Match(slot, value, start, end, False)
                for (_, _, meant), (start, end) in zip(spans, places, strict=True)
                for slot, value in meant
            ]
        return list(self._with_negation(text, words, spans))

    def slot_names(self, text: str) -> list[SlotName]:
        """Where `text` names a slot itself: "what does it cost"."""
        spans = self._names.spans(tokens(text))
        places = token_offsets(text, spans) if spans else []
        return [
            SlotName(slot, start, end)
            for (_, _, slots), (start, end) in zip(spans, places, strict=True)
            for slot in slots
        ]

    def _with_negation(
        self, text: str, words: list[str], spans: list[Span[tuple[str, str]]]
    ) -> Iterator[Match]:
        negated, previous, previous_end = False, 0, 0
        for (first, last, meant), (start, end) in zip(
            spans, token_offsets(text, spans), strict=True
        ):
            gap = _CLAUSE_END.split(text[previous_end:start])[-1]
            negated = (negated and self._negation.continues(words[previous:first])) or (
                self._negation.denies(tokens(gap)[-_CLAUSE_REACH:])
            )
            for slot, value in meant:
                yield Match(slot, value, start, end, negated and value != DONTCARE)
            previous, previous_end = last, end


def value_phrases(dictionary: Dictionary) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each phrase key with its `(slot, value)`. A value's own name is no other value's phrase."""
    for slot, values in dictionary.slots.items():
        described = dictionary.ontology.slots.get(slot)
        named = {value: own_keys(value) for value in values}
        if described and described.kind == "boolean":
            # The word "true" says nothing about internet access; the slot's name does.
            named = {described.true_value or "": own_keys(described.say or slot)}
        owners: dict[str, str] = {}
        for value, keys in named.items():
            for key in sorted(keys):
                owners.setdefault(key, value)
        no_preference = dictionary.slot_phrases.get(slot, {}).get(DONTCARE, ())
        for value, entries in (*values.items(), (DONTCARE, no_preference)):
            for phrase in accepted_phrases(entries):
                owners.setdefault(phrase_key(phrase), value)
        yield from ((key, (slot, value)) for key, value in owners.items())


def name_phrases(dictionary: Dictionary) -> Iterator[tuple[str, str]]:
    for slot in dictionary.slots:
        described = dictionary.ontology.slots.get(slot)
        phrases = accepted_phrases(dictionary.slot_phrases.get(slot, {}).get("name", ()))
        keys = own_keys((described and described.say) or slot) | {*map(phrase_key, phrases)}
        yield from ((key, slot) for key in sorted(keys))
