"""A language's `answers.toml`: how people wrap an answer.

A language that has no file is still resolved, but knows no filler, positions or indifference.
"""

from dataclasses import dataclass
from functools import cache

from dstdict.languages.folders import Keys, read


@dataclass(frozen=True)
class Wording:
    """Every field holds phrase keys."""

    filler: Keys  # These words choose nothing: "um", "I would like", "please".
    yes: Keys
    no: Keys
    indifference: Keys  # These mean no preference wherever they stand: "don't care".
    anything: Keys  # These do so only by themselves: "any", but not "any thai".
    corrections: Keys  # What follows replaces what went before: "cheap, I mean dear".
    pointers: Keys  # After one of these, a `pronoun` is no number: "the big one".
    pronoun: Keys
    option: Keys  # These go with a position: "option two".
    first: Keys  # Positions are known as numbers too, so these add only other forms.
    second: Keys
    third: Keys
    fourth: Keys
    middle: Keys
    last_but_one: Keys
    last: Keys
    small_talk: Keys  # However often a log has these, they are no gap: "good morning".


@cache
def wording_in(language: str) -> Wording:
    return read(Wording, language, "answers")
