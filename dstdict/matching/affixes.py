"""Where a phrase may start or end inside a token: "l'|hôpital", "chef|'s", "서울|에서"."""

import re
import unicodedata
from functools import cache

from dstdict.languages.words import words_in
from dstdict.model.tokens import APOSTROPHES, fold

_APOSTROPHE = re.compile(f"[{APOSTROPHES}＇]")
LONGEST_AFFIX = 16  # characters as typed, vowel marks included


class Affixes:
    """The methods take a token as it was typed, and the part of its key that a phrase leaves."""

    def __init__(self, language: str) -> None:
        languages = [words_in(code) for code in (language, *words_in(language).borrows_from)]
        # Each is listed with the number of letters that must remain beside it.
        self._prefixes = {_key(p): w.shortest_stem for w in languages for p in w.prefixes}
        self._suffixes = {_key(s): w.shortest_stem for w in languages for s in w.suffixes}
        self._heads = set(map(fold, self._prefixes))
        self._tail_starts = {fold(suffix)[0] for suffix in self._suffixes}
        # An ASCII text can have an affix only at an apostrophe, or else as one of these.
        self.plain_prefixes = [p for p in self._prefixes if p.isascii() and p.isalpha()]
        self.plain_suffixes = [s for s in self._suffixes if s.isascii() and s.isalpha()]

    def after_prefix(self, typed: str, head: str) -> int | None:
        """Return the place in `typed` that follows `head`, if that is a prefix."""
        cuts = range(min(len(typed) - 1, LONGEST_AFFIX), 0, -1) if head in self._heads else ()
        for cut in cuts:
            if fold(typed[:cut]) == head:
                shortest = self._prefixes.get(_key(typed[:cut]))
                return cut if shortest and len(fold(typed[cut:])) >= shortest else None
        return None

    def before_suffix(self, typed: str, tail: str) -> int | None:
        """Return the place in `typed` that precedes `tail`, if that is one suffix or two."""
        first = max(1, len(typed) - LONGEST_AFFIX)
        for cut in range(first, len(typed)) if tail[0] in self._tail_starts else ():
            if fold(typed[cut:]) == tail and not unicodedata.combining(typed[cut]):
                key, suffixes = _key(typed[cut:]), self._suffixes
                parts = ((key[:i], key[i:]) for i in range(1, len(key) + 1))
                listed = [
                    suffixes[a] for a, b in parts if a in suffixes and (b in suffixes or not b)
                ]
                return cut if listed and len(fold(typed[:cut])) >= listed[0] else None
        return None

    def stems(self, typed: str) -> set[str]:
        """Return the keys that remain of a token without a prefix, a suffix or both."""
        key = fold(typed)
        inner = range(1, len(key))
        starts = [i for i in inner[:LONGEST_AFFIX] if self.after_prefix(typed, key[:i])]
        ends = [i for i in inner[-LONGEST_AFFIX:] if self.before_suffix(typed, key[i:])]
        return {key[start:end] for start in (0, *starts) for end in (len(key), *ends)} - {key, ""}


def _key(affix: str) -> str:
    """Fold an affix but keep its apostrophe, since "lair" is not "l'air"."""
    return "'".join(map(fold, _APOSTROPHE.split(affix)))


@cache
def affixes_in(language: str) -> Affixes:
    return Affixes(language)
