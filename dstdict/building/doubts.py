"""Rules that keep a phrase from being accepted unread, though a reviewer may still see it."""

from functools import cached_property

from dstdict.building.offers import Candidate
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.inflections import lemmas
from dstdict.text import contains

CO_HYPONYM = "another thing of the same kind"
OTHER_SENSE = "another sense of the word"
OTHER_NUMBER = "another number"
MERELY_RELATED = "related, and perhaps not the same"

_LIKELY = 0.25
_UNLIKELY = 0.12
_USUAL_SENSE = 0.3
_GOOD_FIT = 0.3
_SURE_ROW = 0.75
_NEAR, _VERY_NEAR = 0.35, 0.8  # cosines


class Doubts:
    """The rules as they apply to one value."""

    def __init__(self, slot: SlotContext, target: Target) -> None:
        self.slot, self.target = slot, target

    def reason(self, candidate: Candidate) -> str | None:
        key, conflicts = candidate.key, self.slot.conflicts
        if candidate.clue("written"):
            return conflicts.blurs(key, self.target)
        if conflicts.changes_number(key, self.target):
            return OTHER_NUMBER
        if blur := conflicts.blurs(key, self.target):
            return blur
        if key in self._vouched:
            return None
        if self._is_co_hyponym(key):
            return CO_HYPONYM
        if self._is_other_sense(candidate):
            return OTHER_SENSE
        return None if self._is_equated(candidate) else MERELY_RELATED

    def _is_equated(self, candidate: Candidate) -> bool:
        """Some source says that it means the same. Nearness alone must be very near."""
        clue = candidate.clue
        if clue("sure") or clue("spelling") or clue("adverb") == 1:
            return True
        nearness = max(clue("cosine"), clue("cosine to trusted"))
        if clue("listed"):
            return nearness >= _NEAR or clue("book") > 0 or self.target.is_code
        if self.target.is_code or clue("within value"):
            return False
        if clue("synonym both ways") >= _USUAL_SENSE or clue("with slot"):
            return True
        if clue("book sure") >= _SURE_ROW and nearness >= _NEAR:
            return True
        return not self.slot.is_english and clue("cosine") >= _VERY_NEAR

    @cached_property
    def _vouched(self) -> set[str]:
        """Sure phrases of the rows that are the value, in a section that fits its slot."""
        least_fit = _GOOD_FIT * (1 + self.target.is_code)  # every list of numbers looks alike
        return {
            key
            for match in self.slot.rows(self.target)
            if match.weight >= 0.5 and match.likeness >= 0.75 and match.fit >= least_fit
            for key in match.row.sure_keys
        }

    @cached_property
    def _other_rows(self) -> set[str]:
        matches = [
            m for m in self.slot.rows(self.target) if m.weight >= _LIKELY and m.likeness >= 0.7
        ]
        own = {match.row for match in matches}
        others = {row for match in matches for row in match.row.section.rows} - own
        return {key for row in others for key in row.sure_keys} - {
            k for r in own for k in r.sure_keys
        }

    def _is_co_hyponym(self, key: str) -> bool:
        """It names another row of the value's section, or a sister of its sense in WordNet."""
        bases = (
            {key, *(lemma for lemma, pos in lemmas(key) if pos == "n")}
            if self.slot.is_english
            else {key}
        )
        if not self._other_rows.isdisjoint(bases):
            return True
        wordnet, readings = self.slot.wordnet, self.slot.readings(self.target)
        if wordnet is None or contains(key, self.target.words):
            return False
        senses = [sense for base in bases for sense in wordnet.senses(base)]
        if {r.synset.number for r in readings if r.weight >= _UNLIKELY} & {
            s.synset for s in senses
        }:
            return False
        parents = {
            n
            for r in readings
            if r.weight >= _LIKELY and r.synset.pos == "n"
            for n in r.synset.hypernyms
        }
        return any(
            sense.share >= _USUAL_SENSE
            and not parents.isdisjoint(wordnet.synset(sense.synset).hypernyms)
            for sense in senses
        )

    def _is_other_sense(self, candidate: Candidate) -> bool:
        """All that ties it to the value is a sense that the slot does not mean."""
        ties = [
            reading.weight
            for reading in self.slot.readings(self.target)
            if not self._bases(candidate.key).isdisjoint(
                [*reading.synset.words, *reading.sense.derivations]
            )
        ]
        if "inflection in sense" in candidate.clues:
            ties = [candidate.clue("inflection in sense")]
        if "book" in candidate.clues:
            ties.append(candidate.clue("book weight"))
        return bool(ties) and sum(ties) < _UNLIKELY

    def _bases(self, key: str) -> set[str]:
        return {key, *(lemma for lemma, _ in lemmas(key))}
