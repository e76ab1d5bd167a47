"""The senses of one slot's values. In `account`, `checking` is no verb, and `savings` no rescue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.building.phrasebook.sections import Section
from dstdict.building.resources import Resources
from dstdict.building.senses.phrasebook_rows import RowMatch, RowMatcher
from dstdict.building.senses.wordnet_senses import Reading, readings_of
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue


@dataclass(frozen=True)
class SlotSenses:
    """The parts are empty where there is no WordNet or no phrasebook."""

    by_wordnet: Mapping[SpokenValue, Sequence[Reading]] = field(default_factory=dict)
    by_phrasebook: Mapping[SpokenValue, Sequence[RowMatch]] = field(default_factory=dict)
    section_shares: Mapping[Section, float] = field(default_factory=dict)
    best_fit: float = 0.0  # It is the highest `fit` among the values' best rows.

    def readings(self, value: SpokenValue) -> Sequence[Reading]:
        """List the value's WordNet senses, the likeliest first."""
        return self.by_wordnet.get(value, ())

    def rows(self, value: SpokenValue) -> Sequence[RowMatch]:
        """List the phrasebook rows that may be the value, the likeliest first."""
        return self.by_phrasebook.get(value, ())


def read_senses(slot: SpokenSlot, vectors: SlotVectors, resources: Resources) -> SlotSenses:
    if slot.kind == "names":  # A restaurant called `Cheap Eats` has no sense to look up.
        return SlotSenses()
    readings = readings_of(slot, vectors, resources.wordnet) if resources.wordnet else {}
    if not resources.phrasebook.sections:
        return SlotSenses(readings)
    matcher = RowMatcher(slot, vectors, resources.phrasebook)
    rows = {value: matcher.matches(value) for value in slot.values}
    best_fit = max((found[0].fit for found in rows.values() if found), default=0)
    return SlotSenses(readings, rows, matcher.section_shares(), best_fit)
