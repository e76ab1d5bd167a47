"""A language's `negation.toml`, and whether the words beside a mention deny it.

A cue reaches a mention only across words that are known to carry it, and never across
punctuation. That leaves alone "no, thai", "I don't mind thai" and "not sure, maybe thai".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from dstdict.languages.folders import Keys, Spellings, read
from dstdict.model.tokens import joined

_LONGEST_CUE = 4  # tokens


@dataclass(frozen=True)
class Negation:
    cues: Keys  # "not", "anything but"
    near_cues: Keys  # These deny only the next word: "no thai", not "no the north".
    false_cues: Keys  # These hold a cue and deny nothing: "why not", "no idea", "free parking".
    carriers: Keys  # A cue reaches across these: "not very expensive".
    # These deny the next word as a complaint: "too expensive". Where such a word has other uses,
    # as German "zu" has, it counts only before one of `gradable`.
    excess_cues: Keys
    gradable: Keys
    later_cues: Keys  # These follow the mention: "gluten-free".
    copulas: Keys  # After one of these, a later cue is a question: "is the wifi free".

    # These say how far a list runs. After one of `lack_cues`, a list is expected.
    lack_cues: Keys
    alternatives: Keys  # "or"
    additions: Keys  # "and"
    list_ends: Keys  # An item that starts with one of these is wanted: "no onions, extra olives".

    opposite_prefixes: Spellings  # "un" makes `unpaid` the opposite of `paid`.

    @cached_property
    def triggers(self) -> frozenset[str]:
        """Every cue that stands before a mention and turns its meaning round."""
        return self.cues | self.near_cues

    def denies(self, clause: Sequence[str]) -> bool:
        """True if a mention is denied by `clause`, the tokens since the last punctuation."""
        return bool(self.cue_before(clause))

    def cue_before(self, clause: Sequence[str]) -> str:
        """Return the cue that reaches the end of `clause`, or the empty string."""
        for end in range(len(clause), 0, -1):
            word = clause[end - 1]
            if word[-1] in self._last_letters and (cue := self._cue_ending(clause, end)):
                if cue in self.false_cues:
                    return ""
                if cue in self.cues or end == len(clause):
                    return cue
            if word not in self.carriers:
                break
        return ""

    def complains(self, clause: Sequence[str], word: str) -> bool:
        """True if `clause` ends in "too", and `word` comes next."""
        is_gradable = not self.gradable or word in self.gradable
        return bool(clause) and clause[-1] in self.excess_cues and is_gradable

    def denies_afterwards(self, clause: Sequence[str]) -> bool:
        """True if `clause`, the tokens that follow a mention, starts with a later cue."""
        if not self.may_deny_afterwards(clause):
            return False
        for end in range(min(len(clause), _LONGEST_CUE), 0, -1):
            if (start := joined(clause[:end])) in self.false_cues:
                return False
            if start in self.later_cues:
                return True
        return False

    def may_deny_afterwards(self, clause: Sequence[str]) -> bool:
        """This is a quick first test. A token may be only the start of a cue in Japanese."""
        return bool(clause) and clause[0][:2] in self._later_starts

    def _cue_ending(self, clause: Sequence[str], end: int) -> str:
        for start in range(max(0, end - _LONGEST_CUE), end):
            if (run := joined(clause[start:end])) in self._any_cue:
                return run
        return ""

    @cached_property
    def _any_cue(self) -> frozenset[str]:
        return self.triggers | self.false_cues

    @cached_property
    def _later_starts(self) -> frozenset[str]:
        return frozenset(cue[:length] for cue in self.later_cues for length in (1, 2))

    @cached_property
    def _last_letters(self) -> frozenset[str]:
        return frozenset(cue[-1] for cue in self._any_cue)


@cache
def negation_in(language: str) -> Negation:
    return read(Negation, language, "negation")
