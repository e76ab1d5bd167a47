"""Finding a dictionary's phrases in text. A bot can ship this: it loads no vectors or models."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from ahocorasick_rs import BytesAhoCorasick

from dstdict.matching.negation import negation_in
from dstdict.model.dictionary import Dictionary, accepted_phrases
from dstdict.model.ontology import DONTCARE, base_language
from dstdict.model.phrases import PLAIN_FOLDING, TOKEN, own_keys, phrase_key, tokens
from dstdict.storage.files import StrPath

T = TypeVar("T")

CLAUSE_END = re.compile(r"[.,;:!?()–—…]|\s-")
_new = tuple.__new__  # A NamedTuple's own constructor would take a fifth of the matcher's time.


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
    """Phrase keys in an Aho-Corasick automaton. A space at each end keeps them to whole tokens."""

    def __init__(self, phrases: Iterable[tuple[str, T]], signals: Collection[str] = ()) -> None:
        """`signals` are words such as "not", which name no value but which a search must report."""
        meanings: dict[str, list[T]] = defaultdict(list)
        for key, meaning in phrases:
            meanings[key].append(meaning)
        self.patterns = [_padded([key]) for key in (*meanings, *sorted(signals))]
        self.meanings = [*meanings.values(), *([] for _ in signals)]
        self.search = BytesAhoCorasick(self.patterns).find_matches_as_indexes

    def locate(self, text: str, words: list[str]) -> list[tuple[int, int, list[T]]]:
        """List (start, end, meanings) in order. Of overlapping phrases, the first longest wins."""
        padded = _padded(words)
        hits = [hit for hit in self.search(padded, True) if self.meanings[hit[0]]]
        if not hits:
            return []
        word_at = {gap.start(): number for number, gap in enumerate(re.finditer(b" ", padded))}
        runs = [(word_at[start], word_at[end - 1], number) for number, start, end in hits]
        kept, taken = [], set[int]()
        for first, last, number in sorted(runs, key=lambda run: (run[0] - run[1], run[0])):
            if taken.isdisjoint(range(first, last)):
                taken.update(range(first, last))
                kept.append((first, last, number))
        found = list(TOKEN.finditer(text))
        return [
            (found[a].start(), found[b - 1].end(), self.meanings[n]) for a, b, n in sorted(kept)
        ]


def _padded(words: list[str]) -> bytes:
    return f" {' '.join(words)} ".encode(errors="replace")


class Matcher:
    """Finds values by their own names and their accepted entries, on token boundaries."""

    def __init__(self, dictionary: Dictionary | StrPath, *, fuzzy: bool = False) -> None:
        if not isinstance(dictionary, Dictionary):
            dictionary = Dictionary.load(dictionary)
        language = base_language(dictionary.language)
        self._negation = negation_in(language)
        self._values = PhraseTable(value_phrases(dictionary), self._negation.triggers)
        self._names = PhraseTable(name_phrases(dictionary))
        self._mend = None
        if fuzzy:
            from dstdict.matching.typos import TypoMender

            rejected = (e.key for _, _, e in dictionary.entries() if e.status == "rejected")
            self._mend = TypoMender(value_phrases(dictionary), rejected, language).mend

    def find(self, text: str) -> list[Match]:
        """List the values that `text` names, in order. A phrase of two slots matches twice."""
        # A short cut for plain text, which needs no tokenising: the automaton runs on a copy that
        # is folded byte for byte. Whatever is not straightforward goes to `_find_by_tokens`.
        if self._mend or not text.isascii():
            return self._find_by_tokens(text)
        folded = squeezed = f" {text.rstrip(' .?!')} ".encode().translate(PLAIN_FOLDING)
        if 0 in folded:
            return self._find_by_tokens(text)
        if "'" in text:
            squeezed = folded.replace(b"'", b"")
        while squeezed.find(b"  ") >= 0:
            squeezed = squeezed.replace(b"  ", b" ")
        matches: list[Match] = []
        table, first, last, shift = self._values, 0, 0, 0
        signalled = follows_signal = False
        for number, start, end in table.search(squeezed, True):  # in order of their ends
            if not (meanings := table.meanings[number]):
                signalled = True
                continue
            if start < last - 1:  # It overlaps the last match.
                if start > first and end == last:
                    continue
                if start > first:
                    return self._find_by_tokens(text)
                while matches and matches[-1][3] > start + shift:
                    if matches.pop()[2] < start + shift:
                        return self._find_by_tokens(text)
            if squeezed is not folded:
                pattern = table.patterns[number]
                shift = folded.find(pattern) - start
                if shift < 0 or squeezed.find(pattern) != squeezed.rfind(pattern):
                    return self._find_by_tokens(text)
            first, last, follows_signal = start, end, signalled
            for slot, value in meanings:
                matches.append(_new(Match, (slot, value, start + shift, end + shift - 2, False)))
        return self._with_negation(text, matches) if follows_signal else matches

    def _find_by_tokens(self, text: str) -> list[Match]:
        words = [*map(self._mend, tokens(text))] if self._mend else tokens(text)
        matches = [
            Match(slot, value, start, end, False)
            for start, end, meanings in self._values.locate(text, words)
            for slot, value in meanings
        ]
        return self._with_negation(text, matches)

    def slot_names(self, text: str) -> list[SlotName]:
        """List the places where `text` names a slot itself, as "cost" names the price."""
        found = self._names.locate(text, tokens(text))
        return [SlotName(slot, start, end) for start, end, slots in found for slot in slots]

    def _with_negation(self, text: str, matches: list[Match]) -> list[Match]:
        marked, negated, done = [], False, 0
        for match in matches:
            if match.start >= done:
                gap, done = text[done : match.start], match.end
                negated = (negated and self._negation.continues(tokens(gap))) or (
                    self._negation.denies(tokens(CLAUSE_END.split(gap)[-1]))
                )
            marked.append(
                match._replace(negated=True) if negated and match.value != DONTCARE else match
            )
        return marked


def tagged(matcher: Matcher, text: str) -> dict[str, object]:
    """Return what the `tag` command and the `/tag` route answer."""
    found: dict[str, object] = {"text": text, "matches": [m._asdict() for m in matcher.find(text)]}
    if names := matcher.slot_names(text):
        found["slot_names"] = [name._asdict() for name in names]
    return found


def own_names(dictionary: Dictionary, slot: str) -> dict[str, str]:
    """Map the keys that name a slot's values, whatever the entries say, to those values."""
    described = dictionary.ontology.slots.get(slot)
    named = {value: own_keys(value) for value in dictionary.slots.get(slot, ())}
    for value, given in described.values.items() if described else ():
        if given.is_only_an_id(value):
            named.pop(value, None)
    if described and described.kind == "boolean":
        # The word "true" says nothing about internet access; the slot's name does.
        named = {described.true_value or "": own_keys(described.say or slot)}
    owners: dict[str, str] = {}
    for value, keys in named.items():
        for key in sorted(keys):
            owners.setdefault(key, value)
    return owners


def value_phrases(dictionary: Dictionary) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield each phrase key with its `(slot, value)`. A value always keeps its own name."""
    for slot, values in dictionary.slots.items():
        owners = own_names(dictionary, slot)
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
