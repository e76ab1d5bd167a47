"""Rules that keep a phrase from being accepted unread, though a reviewer may still see it."""

from functools import cached_property

from dstdict.building.offers import Candidate
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.inflections import lemmas
from dstdict.model.phrases import contains

CO_HYPONYM = "another thing of the same kind"
OTHER_SENSE = "another sense of the word"
OTHER_NUMBER = "another number"
MERELY_RELATED = "related, and perhaps not the same"
LOOKS_LIKE_GRAMMAR = "would also match a contraction"

_LIKELY = 0.25
_UNLIKELY = 0.12
_USUAL_SENSE = 0.3
_GOOD_FIT, _SHARE_OF_BEST_FIT = 0.3, 0.55
_SURE_ROW = 0.75
_NEAR = 0.35  # cosine
_IN_USE = 2.0  # Zipf frequency
# Apostrophes are ignored in matching, so `id` would fire on "I'd".
_CONTRACTIONS = frozenset(["id", "ill", "well", "wed", "hell", "shell", "shed", "lets", "hes"])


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
        if self.slot.is_english and key in _CONTRACTIONS:
            return LOOKS_LIKE_GRAMMAR
        if key in self._vouched:
            return None
        if self._is_co_hyponym(key):
            return CO_HYPONYM
        if self._is_other_sense(candidate):
            return OTHER_SENSE
        return None if self._is_equated(candidate) else MERELY_RELATED

    def _is_equated(self, candidate: Candidate) -> bool:
        """Some source says that it means the same. Nearness alone is not enough."""
        clue = candidate.clue
        if clue("sure") or clue("spelling") or clue("adverb") == 1:
            return True
        nearness = max(clue("cosine"), clue("cosine to trusted"))
        if clue("within value"):
            return False
        if clue("listed"):
            is_in_use = clue("frequency") >= _IN_USE or not self.slot.is_english
            return (is_in_use and nearness >= _NEAR) or clue("book") > 0 or self.target.is_code
        if self.target.is_code:
            return False
        if clue("synonym both ways") >= _USUAL_SENSE or clue("with slot"):
            return True
        # Other languages have no source that could say so, and a stricter threshold instead.
        return not self.slot.is_english or (clue("book sure") >= _SURE_ROW and nearness >= _NEAR)

    @cached_property
    def _vouched(self) -> set[str]:
        """Sure phrases of the rows that are the value, in a section that fits its slot."""
        least_fit = _GOOD_FIT * (1 + self.target.is_code)  # every list of numbers looks alike
        if self.slot.book:  # in a slot of cuisines, `indonesian` is not the language
            least_fit = max(least_fit, _SHARE_OF_BEST_FIT * self.slot.book.best_fit)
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
        if "book" in candidate.clues and not candidate.clue("sure"):
            # A row that surely is the value settles the sense, whatever WordNet makes of it.
            ties = [candidate.clue("book weight"), *([] if self._vouched else ties)]
        if not ties and candidate.clue("listed"):
            return self._takes_for_a_verb(candidate.key)
        return bool(ties) and sum(ties) < _UNLIKELY

    def _takes_for_a_verb(self, key: str) -> bool:
        """The value could be a verb, but is none here: `verifying` for a `checking` account."""
        as_verb = [r.weight for r in self.slot.readings(self.target) if r.synset.pos == "v"]
        return bool(as_verb) and sum(as_verb) < _UNLIKELY and {p for _, p in lemmas(key)} == {"v"}

    def _bases(self, key: str) -> set[str]:
        return {key, *(lemma for lemma, _ in lemmas(key))}
