"""How each language wraps an answer. The lists are model-written, one file a language.

A language that has no file is still resolved, but knows no filler, positions or indifference.
"""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from tomllib import loads

from dstdict.model.phrases import phrase_key


@dataclass(frozen=True)
class Wording:
    """Every field holds phrase keys."""

    filler: frozenset[str]  # These words choose nothing: "um", "I would like", "please".
    yes: frozenset[str]
    no: frozenset[str]
    indifference: frozenset[str]  # These mean no preference wherever they stand: "don't care".
    anything: frozenset[str]  # These do so only by themselves: "any", but not "any thai".
    corrections: frozenset[str]  # What follows replaces what went before: "cheap, I mean dear".
    pointers: frozenset[str]  # After one of these, a `pronoun` is no number: "the big one".
    pronoun: frozenset[str]
    option: frozenset[str]  # These go with a position: "option two".
    first: frozenset[str]  # Positions are known as numbers too, so these add only other forms.
    second: frozenset[str]
    third: frozenset[str]
    fourth: frozenset[str]
    middle: frozenset[str]
    last_but_one: frozenset[str]
    last: frozenset[str]
    small_talk: frozenset[str]  # However often a log has these, they are no gap: "good morning".


@cache
def wording_in(language: str) -> Wording:
    path = Path(__file__).with_name(f"{language}.toml")
    lists = loads(path.read_text("utf-8")) if path.exists() else {}
    phrases = {field.name: lists.get(field.name, "").split(",") for field in fields(Wording)}
    return Wording(**{name: frozenset(map(phrase_key, p)) - {""} for name, p in phrases.items()})
