"""The senses of one slot's values. In `account`, `checking` is no verb, and `savings` no rescue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.building.phrasebook.sections import Section
from dstdict.building.resources import Resources
from dstdict.building.senses.phrasebook_rows import RowMatch, RowMatcher
from dstdict.building.senses.wordnet_senses import Reading, readings_of
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue

# A row vouches for its phrases only if it surely is the value, and its section fits the slot.
_SURE_WEIGHT, _SURE_LIKENESS, _GOOD_FIT = 0.5, 0.75, 0.3
_GOOD_FIT_FOR_CODES = 0.6  # Every list of numbers looks alike, so a code's section must fit better.
_SHARE_OF_BEST_FIT = 0.55  # In a slot of cuisines, the row for the language `indonesian` is out.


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

    def trusted_rows(self, value: SpokenValue) -> list[RowMatch]:
        """List the rows that surely are the value. They vouch for their sure phrases."""
        least_fit = max(
            _GOOD_FIT_FOR_CODES if value.is_code else _GOOD_FIT, _SHARE_OF_BEST_FIT * self.best_fit
        )
        return [
            match
            for match in self.rows(value)
            if match.weight >= _SURE_WEIGHT
            and match.likeness >= _SURE_LIKENESS
            and match.fit >= least_fit
        ]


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
