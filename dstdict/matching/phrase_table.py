"""Finding phrases in the tokens of any text. `plain.py` has a short cut for ASCII."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from ahocorasick_rs import AhoCorasick

from dstdict.matching.affixes import LONGEST_AFFIX, affixes_in
from dstdict.model.tokens import Token, is_unspaced

T = TypeVar("T")


class _Hit(NamedTuple):
    first: int  # It lies in the tokens from `first` to `last`,
    last: int
    start: int  # and is `text[start:end]`.
    end: int
    number: int


class PhraseTable(Generic[T]):
    """Phrase keys, each with what it means.

    A phrase must start and end where a token does, or beside an affix. The search does not depend
    on how ICU cuts the inside of a phrase, which varies with the words around it.
    """

    def __init__(self, phrases: Iterable[tuple[str, T]], language: str = "en") -> None:
        self.meanings: dict[str, list[T]] = defaultdict(list)
        for key, meaning in phrases:
            self.meanings[key].append(meaning)
        self._keys, self._affixes = [key for key in self.meanings if key], affixes_in(language)
        self.words = {word for key in self._keys for word in key.split()}

    @cached_property
    def _automaton(self) -> AhoCorasick:
        return AhoCorasick([key.encode(errors="replace").decode() for key in self._keys])

    def locate(self, text: str, tokens: Sequence[Token]) -> list[tuple[int, int, str]]:
        """List (start, end, key) in order. Of overlapping phrases, the first longest wins."""
        undotted = [self._without_stray_dot(t) if t.key[0] == "." else t for t in tokens]
        hits = list(self._hits(text, undotted))
        kept, taken = [], set[int]()
        for hit in sorted(hits, key=lambda h: (h.first - h.last, h.first, h.start - h.end)):
            if taken.isdisjoint(run := range(hit.first, hit.last + 1)):
                taken.update(run)
                kept.append((hit.start, hit.end, self._keys[hit.number]))
        return sorted(kept)

    def _without_stray_dot(self, token: Token) -> Token:
        """The dot belongs to ".NET" if the dictionary has that, but not to "cheap .north"."""
        if token.key in self.words:
            return token
        return Token(token.key[1:], token.start + 1, token.end)

    def _hits(self, text: str, tokens: Sequence[Token]) -> Iterator[_Hit]:
        line, starts = _in_a_line(tokens)
        for number, left, right in self._automaton.find_matches_as_indexes(line, True):
            first, last = bisect_right(starts, left) - 1, bisect_right(starts, right - 1) - 1
            stop = starts[last] + len(tokens[last].key)
            if max(left - starts[first], stop - right) > LONGEST_AFFIX:
                continue
            start = self._start(text, tokens[first], line[starts[first] : left])
            if start is not None:
                end = self._end(text, tokens[last], line[right:stop])
                if end is not None:
                    yield _Hit(first, last, start, end, number)

    def _start(self, text: str, token: Token, head: str) -> int | None:
        cut = self._affixes.after_prefix(text[token.start : token.end], head) if head else 0
        return None if cut is None else token.start + cut

    def _end(self, text: str, token: Token, tail: str) -> int | None:
        if not tail:
            return token.end
        cut = self._affixes.before_suffix(text[token.start : token.end], tail)
        return None if cut is None else token.start + cut


def _in_a_line(tokens: Sequence[Token]) -> tuple[str, list[int]]:
    """Join the keys as a phrase key joins them, and say where each starts."""
    parts, starts, length, follows_unspaced = [], [], 0, False
    for key, _, _ in tokens:
        unspaced = is_unspaced(key)
        gap = "" if unspaced and follows_unspaced else " "
        parts.append(gap + key)
        starts.append(length + len(gap))
        length, follows_unspaced = starts[-1] + len(key), unspaced
    return "".join(parts), starts
