"""How the phrasebook and WordNet relate a phrase to a value, whichever source offered it.

A near phrase is often another thing of the same kind ("bedroom" for `living room`), or belongs to
another sense of the value ("rescue" for a `savings` account). These features tell the networks so.
"""

from collections import defaultdict
from statistics import fmean

from dstdict.building.features import Feature
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.lexicon.wordnet import Sense, WordNet


class Kinship:
    def __init__(self, value: SpokenValue, context: SlotContext) -> None:
        self._resources = context.resources
        self._rows = {m.row: m.trust for m in context.senses.rows(value)}
        self._sections: dict[object, float] = defaultdict(float)
        for row, trust in self._rows.items():
            self._sections[row.section] = max(self._sections[row.section], trust)
        self._subjects: dict[int, float] = defaultdict(float)
        for reading in context.senses.readings(value):
            self._subjects[reading.synset.lexicographer_file] += reading.weight

    def features(self, key: str) -> dict[Feature, float]:
        words = {key, *(lemma for lemma, _ in lemmas(key))} if self._resources.is_english else {key}
        in_other_rows = (
            self._sections.get(row.section, 0)
            for word in words
            for row, position in self._resources.phrasebook.places(word)
            if position < row.sure and row not in self._rows
        )
        features = {Feature.IN_OTHER_ROW: max(in_other_rows, default=0.0)}
        wordnet = self._resources.wordnet
        if wordnet and (found := [senses for w in sorted(words) if (senses := wordnet.senses(w))]):
            features[Feature.IN_WORDNET] = 1
            features[Feature.SAME_SUBJECT] = fmean(self._on_subject(s, wordnet) for s in found)
        return features

    def _on_subject(self, senses: list[Sense], wordnet: WordNet) -> float:
        """Return the share of a word's use that WordNet files under the value's subject."""
        return sum(
            sense.share * self._subjects[wordnet.synset(sense.synset).lexicographer_file]
            for sense in senses
        )
