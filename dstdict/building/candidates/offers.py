"""What a source offers, and the candidate that all the offers of one phrase add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dstdict.building.features import Feature
from dstdict.lexicon.spoken_slots import SpokenValue

# Each of these says, from 0 to 1, that the phrase means the value in the slot's sense.
_TRUST = (Feature.ROW_SURE, Feature.SYNONYM_BOTH_WAYS, Feature.INFLECTION_IN_SENSE)


class Offer(NamedTuple):
    """One source's claim that `phrase` might stand for `value`. Its `features` say why."""

    value: SpokenValue
    phrase: str
    features: Mapping[Feature, float] = {}
    # A source that passes on another's material names that source here, and entries credit it.
    credit: str | None = None


@dataclass(slots=True)
class Candidate:
    phrase: str  # as the first source spelt it
    key: str  # as phrases are compared: in lower case, with no hyphens or apostrophes
    sources: list[str] = field(default_factory=list)
    features: dict[Feature, float] = field(default_factory=dict)

    def add(self, offer: Offer, source: str) -> None:
        """Take in one more offer of this phrase, keeping the stronger of each feature."""
        if source not in self.sources:
            self.sources.append(source)
        for feature, strength in offer.features.items():
            self.features[feature] = max(strength, self.features.get(feature, strength))

    @property
    def is_written_form(self) -> bool:
        """True for the value itself, written another way: "center" for `centre`."""
        return Feature.WRITTEN in self.features

    @property
    def is_own_form(self) -> bool:
        """True for a written form, and for a regular inflection outside English: "europea"."""
        is_regular = self.features.get(Feature.SAME_LEMMA) and self.features[Feature.REGULAR_ENDING]
        return self.is_written_form or bool(is_regular)

    @property
    def trust(self) -> float:
        return max([self.features.get(feature, 0.0) for feature in _TRUST])
