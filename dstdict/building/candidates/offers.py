"""What a source offers, and the candidate that all the offers of one phrase add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dstdict.building.features import Feature
from dstdict.lexicon.spoken_slots import SpokenValue


class Evidence(NamedTuple):
    """What the sources claim about a candidate. Hand-written code reads it, and never the ranker.

    A candidate with no evidence is doubted as merely related, and so is at most suggested.
    """

    # It surely means the value. Unless a rule objects, it is accepted whatever its score.
    is_sure: bool = False
    # It means the value, and is accepted if it also scores above the threshold: "moderately".
    is_equivalent: bool = False
    is_written_form: bool = False  # It is the value written another way: "center" for `centre`.
    is_respelling: bool = False  # It is the value with a letter changed: "expensve".
    is_with_slot: bool = False  # It is the value said with its slot: "checking account".
    is_inflection: bool = False

    # Each of these is 0 where its source did not offer the phrase, and at most 1. A phrasebook
    # row's trust is its weight times its likeness to the value: see `RowMatch`.
    inflection_sense: float = 0.0  # how likely the value is to be of the inflected part of speech
    wordnet_synonym: float = 0.0  # the chance that both have a shared sense, here and in general
    row_weight: float = 0.0  # the weight of the best phrasebook row that has the phrase
    sure_in_row: float = 0.0  # the trust of the best row that has the phrase before its `|`
    early_in_row: float = 0.0  # a row's trust, over the square root of the phrase's place in it
    listed: float = 0.0  # 1 for the first phrase of a list that the user brought, 1/2 for the next
    # A sure phrase that has this is spared the doubts about meaning, and adds it to its claim where
    # a sibling has one too. Outside English the encoder is too weak to overrule a table or a row.
    precedence: float = 0.0

    def joined(self, other: "Evidence") -> "Evidence":
        """Keep the stronger of each claim."""
        return Evidence._make(map(max, self, other))


NO_EVIDENCE = Evidence()
SURE_FORM = Evidence(is_sure=True, precedence=1.0)
SURE_REPHRASING = Evidence(is_sure=True, precedence=0.25)  # A sibling's own form outweighs it.


class Offer(NamedTuple):
    """One source's claim that `phrase` might stand for `value`."""

    value: SpokenValue
    phrase: str
    features: Mapping[Feature, float] = {}
    evidence: Evidence = NO_EVIDENCE
    # A source that passes on another's material names that source here, and entries credit it.
    credit: str | None = None


@dataclass
class Candidate:
    phrase: str  # as the first source spelt it
    key: str  # as phrases are compared: in lower case, with no hyphens or apostrophes
    sources: list[str] = field(default_factory=list)
    features: dict[Feature, float] = field(default_factory=dict)
    evidence: Evidence = NO_EVIDENCE

    def add(self, offer: Offer, source: str) -> None:
        """Take in one more offer of this phrase, keeping the stronger of each feature."""
        if source not in self.sources:
            self.sources.append(source)
        for feature, strength in offer.features.items():
            self.features[feature] = max(strength, self.features.get(feature, strength))
        if offer.evidence is not NO_EVIDENCE:
            self.evidence = self.evidence.joined(offer.evidence)
