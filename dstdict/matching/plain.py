"""A short cut for ASCII text, which needs no tokenising.

The automaton runs on a copy of the text that is folded byte for byte, and a space at each end of a
pattern keeps it to whole words. Whatever is not straightforward is handed back to the matcher.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from string import digits

from ahocorasick_rs import BytesAhoCorasick, Implementation

from dstdict.languages.negation import negation_in
from dstdict.matching.affixes import affixes_in
from dstdict.matching.denials import Denials
from dstdict.matching.matches import Match
from dstdict.model.tokens import PLAIN_FOLDING

Finder = Callable[[str], list[Match]]
Meanings = Mapping[str, Sequence[tuple[str, str]]]

# Digits, hyphens and brackets are plain too, unless they make a token such as `-3`, `3.5` or `A-`.
_INTRICATE = re.compile(r"""[^\w \t\r\n.,;:!?'"()/-]|[-.,:']\d|[a-zA-Z]-(?![^\W_])""")
_WIDER_FOLDING = bytes(b or (n if chr(n) in digits else 32) for n, b in enumerate(PLAIN_FOLDING))
_MOST_FOR_A_DFA = 5_000  # patterns; it is the fastest automaton, and the largest
_APOSTROPHE = ord("'")
_LONGEST = 1_000  # characters; some steps here read the whole line again for each match
# A pattern that names no value has one of these roles, or else its role is the cue that it is.
_LATER_CUE, _HAND_BACK = "(later cue)", "(hand back)"


def plain_finder(
    meanings: Meanings, delicate: Collection[str], language: str, by_tokens: Finder
) -> Finder:
    """Make a function that gives what `by_tokens` gives. It leaves the `delicate` keys to that.

    It is one closure, because each call or attribute would cost a twentieth of its time.
    """
    rows = [row for row in _patterns(meanings, delicate, language) if row[0].isascii()]
    values, roles = [row[1] for row in rows], [row[2] for row in rows]
    kind = Implementation.DFA if len(rows) <= _MOST_FOR_A_DFA else None
    automaton = BytesAhoCorasick([row[0].encode() for row in rows], implementation=kind)
    search = automaton.find_matches_as_indexes
    affixes, denials = affixes_in(language), Denials(language)
    firsts = {key.partition(" ")[0] for key in meanings}
    edges = firsts | {key.rpartition(" ")[2] for key in meanings}
    new = tuple.__new__  # A NamedTuple's own constructor would take a fifth of the time.

    @lru_cache(10_000)
    def is_delicate(word: bytes) -> bool:
        """True for a word in quotes, and for "chef's" if some phrase ends in "chef"."""
        return word != word.strip(b"'") or not edges.isdisjoint(affixes.stems(word.decode()))

    def find(text: str) -> list[Match]:
        if not text.isascii() or len(text) > _LONGEST:
            return by_tokens(text)
        typed = f" {text.rstrip(' .?!')} ".encode()
        folded = squeezed = typed.translate(PLAIN_FOLDING)
        if 0 in folded:
            if _INTRICATE.search(text):
                return by_tokens(text)
            folded = squeezed = typed.translate(_WIDER_FOLDING)
        if _APOSTROPHE in folded:
            at = folded.find(b"'")
            while at >= 0:
                end = folded.find(b" ", at)
                if is_delicate(folded[folded.rfind(b" ", 0, at) + 1 : end]):
                    return by_tokens(text)
                at = folded.find(b"'", end)
            squeezed = folded.replace(b"'", b"")
        while squeezed.find(b"  ") >= 0:
            squeezed = squeezed.replace(b"  ", b" ")
        matches: list[Match] = []
        first = last = 0
        may_be_denied = False
        for number, start, end in search(squeezed, True):  # in order of their ends
            if not (found := values[number]):
                if (role := roles[number]) is _HAND_BACK:
                    return by_tokens(text)
                if role is _LATER_CUE:
                    may_be_denied = True
                elif not may_be_denied:
                    may_be_denied = denials.may_reach(role, squeezed[end:].decode().split(), firsts)
                continue
            left, right = start, end - 2
            if squeezed is not folded and folded[:end] != squeezed[:end]:
                # Squeezing keeps every word, so the same number of them lie to each side.
                rest = folded.split(None, squeezed.count(b" ", 0, start))[-1]
                left = len(folded) - len(rest) - 1
                right = left + end - start - 2
                if not rest.startswith(squeezed[start + 1 : end]):
                    right = len(folded.rsplit(None, squeezed.count(b" ", end))[0]) - 1
            if start < last - 1:  # It overlaps the last match.
                if start > first and end == last:
                    continue
                if start > first:
                    return by_tokens(text)
                while matches and matches[-1][3] > left:
                    if matches.pop()[2] < left:
                        return by_tokens(text)
            first, last = start, end
            for slot, value in found:
                matches.append(new(Match, (slot, value, left, right, False)))
        return denials.marked(text, matches) if may_be_denied and matches else matches

    return find


def _patterns(
    meanings: Meanings, delicate: Collection[str], language: str
) -> Iterator[tuple[str, Sequence[tuple[str, str]], str]]:
    """Yield each pattern, with the values that it names or else its role."""
    negation, affixes = negation_in(language), affixes_in(language)
    for key, found in meanings.items():
        yield (f" {key} ", (), _HAND_BACK) if key in delicate else (f" {key} ", found, "")
    dotted = {word for key in meanings if "." in key for word in key.split() if word[0] == "."}
    yield from ((f" {word[1:]} ", (), _HAND_BACK) for word in dotted)
    yield from ((f" {prefix}", (), _HAND_BACK) for prefix in affixes.plain_prefixes)
    yield from ((f"{suffix} ", (), _HAND_BACK) for suffix in affixes.plain_suffixes)
    yield from ((f" {cue} ", (), cue) for cue in negation.triggers | negation.excess_cues)
    yield from ((f" {cue} ", (), _LATER_CUE) for cue in negation.later_cues)
