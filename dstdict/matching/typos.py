"""Mending typing errors towards a dictionary's words, only where there is no doubt."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache

from dstdict.matching.near_words import NearWords

_SHORTEST_WORD = 5  # letters; in a shorter word, one error makes another word: "iran", "iraq"
_TWO_ERRORS_FROM = 9  # letters; only a word this long is still recognisable after two errors


def allowed_errors(word: str) -> int:
    return (len(word) >= _SHORTEST_WORD) + (len(word) >= _TWO_ERRORS_FROM)


class TypoMender:
    def __init__(
        self, phrases: Iterable[tuple[str, Hashable]], leave_alone: Iterable[str], language: str
    ) -> None:
        """`phrases` pairs each phrase key with the value that it names."""
        meanings: dict[str, set[Hashable]] = defaultdict(set)
        for key, value in phrases:
            for word in key.split():
                meanings[word].add(value)
        self._meanings = meanings
        self._known = {*meanings, *leave_alone}
        self._language = language
        self.mend = lru_cache(100_000)(self._mend)

    @cached_property
    def _index(self) -> NearWords:
        return NearWords(self._meanings)

    def _mend(self, typed: str) -> str:
        if typed in self._known or len(typed) < _SHORTEST_WORD - 1 or not typed.isalpha():
            return typed
        if self._is_real(typed):
            return typed
        near = [*self._index.within(typed, 2)]
        if not near:
            return typed
        word, errors = near[0]
        # A changed start is more often another word: `unexpensive`.
        if errors > allowed_errors(word) or word[0] != typed[0]:
            return typed
        # Another value's word may be what was meant, even at one error more.
        rivals = near if errors == 1 else self._index.within(typed, 3)
        is_contested = any(not self._meanings[other] <= self._meanings[word] for other, _ in rivals)
        return typed if is_contested else word

    def _is_real(self, word: str) -> bool:
        """A word that occurs once in a million is no typing error: "worth" for `north`."""
        import wordfreq  # It takes a quarter of a second, which most runs never need.

        # The small lists have just those words.
        is_known = self._language in wordfreq.available_languages("small")
        return is_known and word in wordfreq.get_frequency_dict(self._language, "small")
