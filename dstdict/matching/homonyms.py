"""Values that are also common words: `IN`, `OR`, `IT`, `May`.

"May I book it in town or later" names none of them. Such a value counts only if the text says so:
by its capitals, by standing alone, by a telling phrase, by its slot's name or by a sibling.

A build also marks everyday words, such as "dear" for `expensive`. They need less: they count unless
they run straight on into something else, as in "dear bot" and "just checking on my order".
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from dstdict.languages.negation import negation_in
from dstdict.languages.words import words_in
from dstdict.matching.listed import Listed
from dstdict.matching.matches import Match, SlotName
from dstdict.model.tokens import CLAUSE_END, fold, tokens

_REACH = 60  # characters to each side; the rules look at a few words, however long the text is
_SENTENCE_START = re.compile(r"(?:^|[.!?:…\n])[\s\"'“‘«(¿¡]*$")
_Places = set[tuple[str, int]]  # where the names of slots start and end


class Homonyms:
    def __init__(self, language: str) -> None:
        self._words, self._negation = words_in(language), negation_in(language)
        self.keys = self._words.homonyms_of_any_kind
        self._pairs = [set(tokens(pair)) for pair in self._words.pairs]
        self._telling = [[*map(tokens, re.split(r"[][]", p))] for p in self._words.telling]

    def is_one(self, phrase: Listed, keys_of_slot: Collection[str]) -> bool:
        is_code = phrase.spelling.isupper() and phrase.key in self._words.homonyms_of_codes
        return (is_code or phrase.key in self._words.homonyms) and not any(
            phrase.key in pair and all(word in keys_of_slot for word in pair)
            for pair in self._pairs
        )

    def meant(
        self, text: str, matches: list[Match], doubted: set[Match], names: Sequence[SlotName]
    ) -> list[Match]:
        """Leave out those of the `doubted` matches that are only the common word."""
        has_lower_case = text != text.upper()
        places = {(n.slot, place) for n in names for place in (n.start, n.end)}
        doubted = {m for m in doubted if not self._is_told(text, m, has_lower_case, places)}
        for slot in {match.slot for match in doubted}:
            siblings = [match for match in matches if match.slot == slot]
            for run in (siblings, siblings[::-1]):
                # In "in or near CA" the "or" is a match too, so the second neighbour counts.
                for sure, other in (*pairwise(run), *zip(run, run[2:], strict=False)):
                    if sure not in doubted and self._is_listed_with(text, other, sure):
                        doubted.discard(other)
        return [match for match in matches if match not in doubted]

    def runs_on(
        self, text: str, match: Match, matches: Sequence[Match], names: Sequence[SlotName]
    ) -> bool:
        """True if nothing introduces an everyday word, and unknown words follow in its clause."""
        left, right = _sides(text, match)
        before, after = tokens(CLAUSE_END.split(left)[-1]), tokens(CLAUSE_END.split(right)[0])
        if before and before[-1] in self._words.introducers | self._words.articles:
            return False
        if not after or after[0] in self._words.noun_proxies | self._joints or self._is_idle(after):
            return False
        end = match.end + len(CLAUSE_END.split(right)[0])
        starts = [other.start for other in matches] + [name.start for name in names]
        return not any(match.end <= start < end for start in starts)

    def _is_told(self, text: str, match: Match, has_lower_case: bool, names: _Places) -> bool:
        typed, (left, right) = text[match.start : match.end], _sides(text, match)
        before, after = tokens(CLAUSE_END.split(left)[-1]), tokens(CLAUSE_END.split(right)[0])
        key = fold(typed)
        # The "hi" of "hi, I need a room" stands alone too, but it opens the sentence.
        is_opener = key in self._words.courtesies | self._joints and not self._is_idle(
            tokens(right)
        )
        if self._is_idle([*before, *after]) and not is_opener:
            return True
        # Capitals tell nothing in a text that has no other letters, or at a sentence's start.
        is_capital = typed[0].isupper() and not _SENTENCE_START.search(left) and typed != "I"
        if has_lower_case and (is_capital or (typed.isupper() and len(typed) > 1)):
            return True
        if self._has_telling_phrase(before, key, after):
            return True
        # It is "the it department", or a sentence that ends "my state is or".
        copula = before[-1] if before and before[-1] in self._negation.copulas else ""
        name_end = match.start - len(f"{copula} " if copula else "") - 1
        follows_name = (match.slot, name_end) in names and self._is_idle(after)
        return follows_name or (right[:1] == " " and (match.slot, match.end + 1) in names)

    def _has_telling_phrase(self, before: list[str], key: str, after: list[str]) -> bool:
        before, after = (["#" if w[0].isdigit() else w for w in side] for side in (before, after))
        return any(
            word == key
            and before[len(before) - len(left) :] == left
            and after[: len(right)] == right
            for left, (word,), right in self._telling
        )

    def _is_listed_with(self, text: str, match: Match, sibling: Match) -> bool:
        """True for the "may" of "april or may", but not for the "in" of "CA and in town"."""
        first, second = sorted((match, sibling), key=lambda one: one.start)
        if second.start - first.end > _REACH:
            return False
        between = tokens(text[first.end : second.start])
        is_joined = len(between) == 1 and between[0] in self._joints
        after = tokens(CLAUSE_END.split(_sides(text, match)[1])[0])
        return is_joined and (self._is_idle(after) or after[0] in self._joints)

    def _is_idle(self, words: Sequence[str]) -> bool:
        return all(word in self._words.courtesies for word in words)

    @property
    def _joints(self) -> frozenset[str]:
        return self._negation.alternatives | self._negation.additions


def _sides(text: str, match: Match) -> tuple[str, str]:
    return text[max(0, match.start - _REACH) : match.start], text[match.end : match.end + _REACH]
