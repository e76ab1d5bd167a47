"""A short cut for ASCII text, which needs no tokenising.

The automaton runs on a copy of the text that is folded byte for byte, and a space at each end of a
pattern keeps it to whole words. Whatever is not straightforward is handed back to the matcher.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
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
    words = {word for key in meanings for word in key.split()}
    edges = firsts | {key.rpartition(" ")[2] for key in meanings}
    new = tuple.__new__  # A NamedTuple's own constructor would take a fifth of the time.

    @lru_cache(10_000)
    def reading(word: bytes) -> bytes | None:
        """Return a word that has an apostrophe as it is searched, or None if that is not plain.

        If a phrase ends in "chef", then "chef's" is that and a filler of the suffix's length.
        """
        stems, (stem, _, suffix) = edges & affixes.stems(word.decode()), word.partition(b"'")
        if word != word.strip(b"'") or not stems:
            return word if word == word.strip(b"'") else None
        is_plain = stems == {stem.decode()} and word.replace(b"'", b"").decode() not in words
        return stem + b" " + b"_" * len(suffix) if is_plain else None

    def find(text: str) -> list[Match]:
        if not text.isascii() or len(text) > _LONGEST:
            return by_tokens(text)
        line = f" {text} ".encode().translate(PLAIN_FOLDING)
        if 0 in line:
            if _INTRICATE.search(text):
                return by_tokens(text)
            line = f" {text} ".encode().translate(_WIDER_FOLDING)
        cuts: list[int] | None = None  # Apostrophes were taken from these places in the line.
        if _APOSTROPHE in line:
            cuts, at = [], line.find(b"'")
            while at >= 0:
                start, end = line.rfind(b" ", 0, at) + 1, line.find(b" ", at)
                if (read := reading(word := line[start:end])) == word:
                    cuts.append(at - len(cuts))
                elif read:
                    line = line[:start] + read + line[end:]
                else:
                    return by_tokens(text)
                at = line.find(b"'", at + 1)
            line = line.replace(b"'", b"")
        matches: list[Match] = []
        first = last = 0
        may_be_denied = False
        for number, start, end in search(line, True):  # in order of their ends
            if not (found := values[number]):
                if (role := roles[number]) is _HAND_BACK:
                    return by_tokens(text)
                if role is _LATER_CUE:
                    may_be_denied = True
                elif not may_be_denied:
                    after = end - 2 + (bisect_right(cuts, end - 1) if cuts else 0)
                    if text[after : after + 1] in ",.;:!?":  # "no, thai"
                        continue
                    may_be_denied = denials.may_reach(role, line[end:].decode().split(), firsts)
                continue
            left, right = start, end - 2
            if cuts:
                left, right = left + bisect_right(cuts, start), right + bisect_right(cuts, end - 1)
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
    # Punctuation leaves a wider gap between two words. That matters only inside a phrase, as in
    # "north, east", and a few letters to each side of the gap are enough to notice it.
    phrases = (*meanings, *negation.triggers, *negation.later_cues)
    joints = {(a[-4:], b[:4]) for key in phrases if " " in key for a, b in pairwise(key.split())}
    gaps = {f"{a}{' ' * width}{b}" for a, b in joints for width in (2, 3, 4)} | {" " * 5}
    yield from ((gap, (), _HAND_BACK) for gap in sorted(gaps))
