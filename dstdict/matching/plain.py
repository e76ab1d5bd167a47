"""A short cut for ASCII text, which needs no tokenising.

The automaton runs on a copy of the text that is folded byte for byte, and a space at each end of a
pattern keeps it to whole words. Whatever is not straightforward is handed back to the matcher.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from string import digits

from ahocorasick_rs import BytesAhoCorasick, Implementation

from dstdict.languages.negation import negation_in
from dstdict.matching.affixes import affixes_in
from dstdict.matching.matches import Match
from dstdict.model.tokens import PLAIN_FOLDING

Finder = Callable[[str], list[Match]]
Marker = Callable[[str, list[Match]], list[Match]]

# Digits, hyphens and brackets are plain too, unless they make a token such as `-3`, `3.5` or `A-`.
_INTRICATE = re.compile(r"""[^\w \t\r\n.,;:!?'"()/-]|[-.,:']\d|[a-zA-Z]-(?![^\W_])""")
_WIDER_FOLDING = bytes(b or (n if chr(n) in digits else 32) for n, b in enumerate(PLAIN_FOLDING))
_MOST_FOR_A_DFA = 5_000  # patterns; it is the fastest automaton, and the largest
# A pattern that names no value stands for one of these.
_CUE, _LATER_CUE, _HAND_BACK = range(3)
_APOSTROPHE = ord("'")


def plain_finder(
    meanings: Mapping[str, Sequence[tuple[str, str]]],
    delicate: Collection[str],
    language: str,
    by_tokens: Finder,
    with_negation: Marker,
) -> Finder:
    """Make a function that gives what `by_tokens` gives. It leaves the `delicate` keys to that."""
    negation, affixes = negation_in(language), affixes_in(language)
    words = {word for key in meanings for word in key.split()}
    roles = [
        *((f" {key} ", found) for key, found in meanings.items() if key not in delicate),
        *((f" {key} ", _HAND_BACK) for key in delicate),
        *((f" {word[1:]} ", _HAND_BACK) for word in words if word[0] == "."),
        *((f" {prefix}", _HAND_BACK) for prefix in affixes.plain_prefixes),
        *((f"{suffix} ", _HAND_BACK) for suffix in affixes.plain_suffixes),
        *((f" {cue} ", _CUE) for cue in negation.triggers | negation.excess_cues),
        *((f" {cue} ", _LATER_CUE) for cue in negation.later_cues),
    ]
    patterns = [pattern.encode() for pattern, _ in roles if pattern.isascii()]
    signals = [r if isinstance(r, int) else None for pattern, r in roles if pattern.isascii()]
    values = [() if isinstance(r, int) else r for pattern, r in roles if pattern.isascii()]
    kind = Implementation.DFA if len(patterns) <= _MOST_FOR_A_DFA else None
    search = BytesAhoCorasick(patterns, implementation=kind).find_matches_as_indexes
    new = tuple.__new__  # A NamedTuple's own constructor would take a fifth of the time.

    @lru_cache(10_000)
    def may_hold_a_phrase(word: bytes) -> bool:
        """True for "chef's", if some phrase has the word "chef"."""
        return not words.isdisjoint(affixes.stems(word.strip(b"'").decode()))

    def find(text: str) -> list[Match]:
        if not text.isascii():
            return by_tokens(text)
        typed = f" {text.rstrip(' .?!')} ".encode()
        folded = squeezed = typed.translate(PLAIN_FOLDING)
        if 0 in folded:
            if _INTRICATE.search(text):
                return by_tokens(text)
            folded = squeezed = typed.translate(_WIDER_FOLDING)
        if _APOSTROPHE in folded:
            for word in folded.split():
                if _APOSTROPHE in word and may_hold_a_phrase(word):
                    return by_tokens(text)
            squeezed = folded.replace(b"'", b"")
        while squeezed.find(b"  ") >= 0:
            squeezed = squeezed.replace(b"  ", b" ")
        matches: list[Match] = []
        first = last = shift = 0
        follows_cue = may_be_denied = False
        for number, start, end in search(squeezed, True):  # in order of their ends
            if not (found := values[number]):
                if (signal := signals[number]) == _HAND_BACK:
                    return by_tokens(text)
                follows_cue, may_be_denied = True, may_be_denied or signal == _LATER_CUE
                continue
            if start < last - 1:  # It overlaps the last match.
                if start > first and end == last:
                    continue
                if start > first:
                    return by_tokens(text)
                while matches and matches[-1][3] > start + shift:
                    if matches.pop()[2] < start + shift:
                        return by_tokens(text)
            if squeezed is not folded:
                pattern = patterns[number]
                shift = folded.find(pattern) - start
                if shift < 0 or squeezed.find(pattern) != squeezed.rfind(pattern):
                    return by_tokens(text)
            first, last, may_be_denied = start, end, may_be_denied or follows_cue
            for slot, value in found:
                matches.append(new(Match, (slot, value, start + shift, end + shift - 2, False)))
        return with_negation(text, matches) if may_be_denied and matches else matches

    return find
