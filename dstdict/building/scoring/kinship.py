"""How the phrasebook and WordNet relate a phrase to a value, whichever source offered it.

A near phrase is often another thing of the same kind ("bedroom" for `living room`), or belongs to
another sense of the value ("rescue" for a `savings` account). These features tell the networks so.
"""

from collections import defaultdict

from dstdict.building.features import Feature
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.spoken_slots import SpokenValue


class Kinship:
    def __init__(self, value: SpokenValue, context: SlotContext) -> None:
        self._resources = resources = context.resources
        self._rows = {
            match.row: match.weight * match.likeness for match in context.senses.rows(value)
        }
        self._sections: dict[object, float] = defaultdict(float)
        for row, trust in self._rows.items():
            self._sections[row.section] = max(self._sections[row.section], trust)
        # Each of these has the probability that the slot means such a sense of the value.
        self._ties: dict[str, float] = defaultdict(float)
        self._synsets: dict[int, float] = {}
        self._parents: dict[int, float] = defaultdict(float)
        self._subjects: dict[int, float] = defaultdict(float)
        for reading in context.senses.readings(value) if resources.wordnet else ():
            synset, weight = reading.synset, reading.weight
            for word in {*synset.words, *reading.sense.derivations}:
                self._ties[word] += weight
            for parent in synset.hypernyms:
                self._parents[parent] += weight
            self._synsets[synset.number] = weight
            self._subjects[synset.lexicographer_file] += weight

    def features(self, key: str) -> dict[Feature, float]:
        words = {key, *(lemma for lemma, _ in lemmas(key))} if self._resources.is_english else {key}
        in_other_row = max(
            (
                self._sections.get(row.section, 0)
                for word in words
                for row, position in self._resources.phrasebook.places(word)
                if position < row.sure and row not in self._rows
            ),
            default=0,
        )
        return {Feature.IN_OTHER_ROW: in_other_row} | self._in_wordnet(sorted(words))

    def _in_wordnet(self, words: list[str]) -> dict[Feature, float]:
        wordnet = self._resources.wordnet
        if not wordnet or not (found := [senses for w in words if (senses := wordnet.senses(w))]):
            return {}
        sister = narrower = same_subject = 0.0
        for sense in (sense for senses in found for sense in senses):
            synset, share = wordnet.synset(sense.synset), sense.share / len(found)
            same_subject += share * self._subjects.get(synset.lexicographer_file, 0)
            for parent in synset.hypernyms if synset.number not in self._synsets else ():
                sister += share * self._parents.get(parent, 0)
                narrower += share * self._synsets.get(parent, 0)
        ties = [self._ties[word] for word in words if word in self._ties]
        return {
            Feature.IN_WORDNET: 1,
            Feature.SISTER: sister,
            Feature.USUALLY_NARROWER: narrower,
            Feature.SAME_SUBJECT: same_subject,
            Feature.SHARED_SENSE: max(ties, default=0),
            Feature.OTHER_SENSE: 1 - max(ties, default=1),
        }
