"""What a candidate source gives, and a value's candidates once its sources are merged."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dstdict.model.phrases import phrase_key

# What the user brought is kept in the dictionary, however it ranks.
BROUGHT = frozenset(["candidates", "chat", "utterances"])


class Offer(NamedTuple):
    """`clues` are the source's evidence, each a feature of the ranker."""

    phrase: str
    clues: dict[str, float]


@dataclass
class Candidate:
    phrase: str
    key: str
    sources: list[str] = field(default_factory=list)
    clues: dict[str, float] = field(default_factory=dict)

    def clue(self, name: str) -> float:
        return self.clues.get(name, 0.0)


def merged(offers: Iterable[tuple[str, Offer]]) -> list[Candidate]:
    """One candidate a phrase, with the first spelling and the strongest of each clue."""
    candidates: dict[str, Candidate] = {}
    for source, (phrase, clues) in offers:
        key = phrase_key(phrase)
        if key not in candidates:
            candidates[key] = Candidate(phrase, key)
        candidate = candidates[key]
        if source not in candidate.sources:
            candidate.sources.append(source)
        for name, strength in clues.items():
            candidate.clues[name] = max(strength, candidate.clues.get(name, strength))
    return list(candidates.values())
