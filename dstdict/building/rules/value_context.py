"""What the doubts know about one value, beyond the candidate that they are asked about."""

from functools import cached_property

import numpy as np

from dstdict.building.candidates.gathering import Pool
from dstdict.building.candidates.offers import Candidate
from dstdict.building.rules.wording import SlotWording
from dstdict.building.slot_context import SlotContext

# A looser match is enough to show which things are of the value's kind.
_LIKELY_WEIGHT, _LIKELY_LIKENESS = 0.25, 0.7


class ValueContext:
    def __init__(self, pool: Pool, wording: SlotWording, context: SlotContext) -> None:
        self.value, self.slot, self.wording = pool.value, context.slot, wording
        self.language, self.is_english = context.resources.language, context.resources.is_english
        self.wordnet = context.resources.wordnet
        self.readings, self.rows = (
            context.senses.readings(pool.value),
            context.senses.rows(pool.value),
        )
        self._pool, self._context = pool, context

    def nearness(self, candidate: Candidate) -> float:
        """Return the candidate's cosine to the value or to its trusted candidates, if higher."""
        return self._nearness[candidate.key]

    def is_vouched_for(self, candidate: Candidate) -> bool:
        """True if its meaning is beyond doubt: it is a form of the value, or a sure row has it."""
        evidence = candidate.evidence
        return (
            bool(evidence.is_written_form or evidence.precedence)
            or candidate.key in self.vouched_keys
        )

    @cached_property
    def vouched_keys(self) -> set[str]:
        """The sure phrases of the phrasebook rows that surely are the value."""
        rows = self._context.senses.trusted_rows(self.value)
        return {key for match in rows for key in match.row.sure_keys}

    @cached_property
    def keys_of_other_rows(self) -> set[str]:
        """The sure phrases of the other rows in the value's sections: "bedroom" for `kitchen`."""
        own = {
            match.row
            for match in self.rows
            if match.weight >= _LIKELY_WEIGHT and match.likeness >= _LIKELY_LIKENESS
        }
        all_keys = {key for row in own for other in row.section.rows for key in other.sure_keys}
        return all_keys - {key for row in own for key in row.sure_keys}

    @cached_property
    def _nearness(self) -> dict[str, float]:
        pool, vectors = self._pool, self._context.vectors
        value = vectors.values[vectors.row_of[pool.value]]
        cosines = np.maximum(pool.vectors @ value, pool.vectors @ pool.centre).tolist()
        return {c.key: cosine for c, cosine in zip(pool.candidates, cosines, strict=True)}
