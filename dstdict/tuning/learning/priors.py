"""What speaks for or against a phrase before any turn is counted."""

from rapidfuzz.distance import Indel

from dstdict.building.rules.added_phrases import AddedPhraseRules
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.model.dictionary import Dictionary
from dstdict.model.phrases import Pair, without_accents

_LEAST_LIKENESS = 0.7  # "northside" is this like `north`; unrelated words seldom are.
_SUGGESTED = 0.6  # A build's suggestion that also goes with one change of goal is likely right.
_LIKE_SLOT_NAME = 0.8  # "prices" is this like `price`: it names the slot, and none of its values.


class Priors:
    def __init__(self, dictionary: Dictionary) -> None:
        self._rules = AddedPhraseRules(dictionary.ontology)
        self._language = dictionary.ontology.base_language
        slots = spoken_slots(dictionary.ontology)
        self._words = {(slot.name, v.name): v.words for slot in slots for v in slot.values}
        self._nouns = {slot.name: slot.nouns for slot in slots}
        self._suggested = {
            (entry.key, (slot, value))
            for slot, value, entry in dictionary.entries()
            if entry.status == "suggested"
        }

    def chance(self, key: str, pair: Pair) -> float:
        """Return the chance that the phrase means the value, from its spelling and the build."""
        spelling = _spelt_like(key, self._words[pair]) if pair in self._words else 0
        return max(spelling, _SUGGESTED * ((key, pair) in self._suggested))

    def allows(self, key: str, pair: Pair) -> bool:
        """False for a barred phrase, and for "in the" or "the price", which say no value."""
        words = [word for word in key.split() if not is_function_word(word, self._language)]
        if pair in self._words and not self.chance(key, pair):
            words = [
                w
                for w in words
                if not any(_likeness(w, n) >= _LIKE_SLOT_NAME for n in self._nouns[pair[0]])
            ]
        return bool(words) and not self._rules.bar(*pair, key)


def _spelt_like(key: str, value: str) -> float:
    """Return how alike the two are spelt, or 0 if a word of the phrase adds nothing to that."""
    words, own = key.split(), value.split()
    if (likeness := _likeness(key, value)) < _LEAST_LIKENESS:
        return 0
    if len(words) > 1 and any(
        _likeness("".join(p), value) >= likeness for p in (words[1:], words[:-1])
    ):
        return 0
    # "the gate" is not like `south gate` for sharing a word with it.
    added, lost = [w for w in words if w not in own], [w for w in own if w not in words]
    if added and _likeness("".join(added), "".join(lost)) < _LEAST_LIKENESS:
        return 0
    return likeness


def _likeness(first: str, second: str) -> float:
    plain = (
        t.replace(" ", "") if t.isascii() else without_accents(t).replace(" ", "")
        for t in (first, second)
    )
    return Indel.normalized_similarity(*plain)
