"""The conflict rules for a phrase that was found outside a build, as in labelled dialogues.

These are the bars, and the doubts about wording. The doubts about meaning do not apply: a
recogniser's "cheat" for `cheap` is right, though no lexicon relates the two.
"""

from dstdict.building.rules.bars import first_bar
from dstdict.building.rules.blurring import blurs_a_sibling, changes_number
from dstdict.building.rules.wording import SlotWording
from dstdict.lexicon.spoken_slots import SpokenValue, spoken_slots
from dstdict.lexicon.wordnet import find_wordnet
from dstdict.model.ontology import Ontology
from dstdict.model.phrases import phrase_key
from dstdict.model.reasons import Code, Reason


class AddedPhraseRules:
    def __init__(self, ontology: Ontology) -> None:
        language, slots = ontology.base_language, spoken_slots(ontology)
        wordnet = find_wordnet() if language == "en" else None
        self._wordings = {slot.name: SlotWording(slot, language, wordnet) for slot in slots}
        self._values = {(slot.name, value.name): value for slot in slots for value in slot.values}

    def bar(self, slot: str, value: str, key: str) -> Reason | None:
        return first_bar(key, self._value(slot, value), self._wordings[slot])

    def doubt(self, slot: str, value: str, key: str, is_proven: bool = False) -> Reason | None:
        """`is_proven` says that labels show which value the phrase means when it stands alone.

        It may then be part of a sibling, as "american" is, since the longer phrase matches first.
        """
        spoken, wording = self._value(slot, value), self._wordings[slot]
        if spoken.is_code and changes_number(key, spoken, wording.language):
            return Reason(Code.ANOTHER_NUMBER)
        reason = blurs_a_sibling(key, spoken, wording)
        return None if is_proven and reason and reason.code == Code.PART_OF_SIBLING else reason

    def _value(self, slot: str, value: str) -> SpokenValue:
        """`dontcare` and a boolean slot's false value have no words but their names."""
        return self._values.get((slot, value)) or SpokenValue(value, phrase_key(value))
