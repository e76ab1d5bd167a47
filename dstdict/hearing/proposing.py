"""The value that `resolve` gives a logged phrase, and how far the log bears that out.

`resolve` assumes that the bot has just asked for the slot. Most phrases of a log answer no such
question, so the way in which a phrase is used decides between the slots, and can rule all out.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dstdict.hearing.contexts import Contexts
from dstdict.logs.mining import Places
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import DONTCARE
from dstdict.resolving.resolution import Resolution
from dstdict.resolving.slot_resolver import SlotResolver, Tools

_SLOTS_TRIED = 4  # A phrase is resolved only for the slots whose values lie nearest to it.
# A phrase of this likeness keeps the odds that `resolve` gives it, as a listed phrase has about as
# much. One that never stands where a value does is left a fifteenth of them.
_USUAL_LIKENESS, _LEAST_LIKENESS = 0.3, 0.02
_FEW_MATCHES = 30  # With so few, the log hardly shows where values stand, and that counts for half.
_MOST_CONFIDENCE = 0.999  # It keeps the odds finite.
_ASKED = 0.8  # "don't care" belongs to one slot only if it is mostly said of that one.


class Proposal(NamedTuple):
    slot: str
    value: str
    confidence: float  # This is what `resolve` says.
    chance: float  # This also counts how the phrase is used.


class Proposer:
    def __init__(self, dictionary: Dictionary, keys: Sequence[str], contexts: Contexts) -> None:
        """`keys` are all the phrases that will be asked about."""
        tools = Tools.of(dictionary)
        self._tools = tools = tools._replace(encoder=tools.encoder.knowing(keys))
        self._slots = {slot: SlotResolver(dictionary, slot, tools) for slot in dictionary.slots}
        self._contexts = contexts
        unknown = _FEW_MATCHES / (_FEW_MATCHES + contexts.matches)
        self._least_likeness = _LEAST_LIKENESS + unknown * _USUAL_LIKENESS

    def propose(self, key: str, places: Places) -> Proposal | None:
        length, slots = len(key.split()), list(self._slots)
        likeness = dict(zip(slots, self._contexts.likeness(places, length).tolist(), strict=True))
        company = dict(zip(slots, self._contexts.company(places).tolist(), strict=True))
        found = list(self._resolutions(key, max(slots, key=likeness.__getitem__)))
        is_vague = sum(one.value == DONTCARE for one in found) > 1
        proposals = [
            Proposal(one.slot, one.value, one.confidence, chance)
            for one in found
            if one.value
            and not (is_vague and one.value == DONTCARE and likeness[one.slot] < _ASKED)
            if (chance := self._chance(one, likeness[one.slot], company[one.slot])) >= 0.5
        ]
        return max(proposals, key=lambda proposal: proposal.chance, default=None)

    def _chance(self, found: Resolution, likeness: float, company: float) -> float:
        """A line seldom names one slot twice, so a phrase in `company` is seldom a value."""
        confidence = min(found.confidence, _MOST_CONFIDENCE)
        odds = confidence / (1 - confidence) * (1 - company)
        if found.how == "meaning":
            odds *= (likeness + self._least_likeness) / _USUAL_LIKENESS
        return odds / (1 + odds)

    def _resolutions(self, key: str, likeliest: str) -> Iterator[Resolution]:
        vector = self._tools.encoder.embed([key])[0]
        nearness = {
            slot: steps.by_meaning.nearness(vector) if steps.by_meaning else np.inf
            for slot, steps in self._slots.items()
        }
        exact = sum(near == np.inf for near in nearness.values())
        nearest = sorted(nearness, key=lambda slot: -nearness[slot])[: exact + _SLOTS_TRIED]
        misspelt = (match.slot for match in self._tools.fuzzy.find(key))
        for slot in dict.fromkeys([*nearest, *misspelt, likeliest]):
            reading = self._slots[slot].read(key, None)
            found = reading.resolution(key, slot, self._tools.scorer.min_confidence)
            if found.value is not None and not found.negated:
                yield found
