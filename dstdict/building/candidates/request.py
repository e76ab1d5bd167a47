"""What a candidate source is given."""

from collections.abc import Mapping, Sequence

from dstdict.building.candidates.offers import Candidate
from dstdict.building.candidates.table import CandidateSource
from dstdict.building.inputs.lists import Lists
from dstdict.building.inputs.logs import Logs
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.building.senses.phrasebook_rows import RowMatch
from dstdict.building.senses.wordnet_senses import Reading
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.lexicon.wordnet import WordNet


class UndeclaredSourceError(Exception):
    """A source used another that its line in the table does not name. It is a fault in the code."""


class Request:
    """A request to one source for offers for `values`, which are some or all of the slot's.

    Another source's data is reached only through here, so that `draws_on` cannot go stale.
    """

    def __init__(
        self,
        source: CandidateSource,
        values: Sequence[SpokenValue],
        context: SlotContext,
        found: Mapping[SpokenValue, Mapping[str, Candidate]],
    ) -> None:
        self.values, self.slot, self.vectors = values, context.slot, context.vectors
        self.language, self.is_english = context.resources.language, context.resources.is_english
        self._source, self._context, self._found = source, context, found

    @property
    def phrasebook(self) -> Phrasebook:
        self.check_draws_on("phrasebook")
        return self._context.resources.phrasebook

    def rows(self, value: SpokenValue) -> Sequence[RowMatch]:
        """List the phrasebook rows that may be the value, the likeliest first."""
        self.check_draws_on("phrasebook")
        return self._context.senses.rows(value)

    @property
    def wordnet(self) -> WordNet | None:
        self.check_draws_on("wordnet")
        return self._context.resources.wordnet

    def readings(self, value: SpokenValue) -> Sequence[Reading]:
        """List the value's WordNet senses, the likeliest first."""
        self.check_draws_on("wordnet")
        return self._context.senses.readings(value)

    @property
    def logs(self) -> Logs | None:
        self.check_draws_on("utterances")
        return self._context.resources.logs

    @property
    def lists(self) -> Lists:
        """The phrases that the user brought for this source and this slot."""
        return self._context.resources.lists.get(self._source.name, {}).get(self.slot.name, {})

    def candidates(self, value: SpokenValue) -> list[Candidate]:
        """List the value's candidates so far, of the sources that this one draws on."""
        drawn_on = set(self._source.draws_on)
        return [c for c in self._found[value].values() if not drawn_on.isdisjoint(c.sources)]

    def check_draws_on(self, name: str) -> None:
        if name != self._source.name and name not in self._source.draws_on:
            raise UndeclaredSourceError(
                f"The source '{self._source.name}' uses '{name}'."
                " Add that to its `draws_on` in building/candidates/table.py."
            )
