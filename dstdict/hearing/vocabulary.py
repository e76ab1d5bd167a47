"""What is never a gap: grammar, filler, small talk, the slots' names and what a person decided."""

from dstdict.languages.answers import wording_in
from dstdict.languages.negation import negation_in
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.matching.listed import name_phrases
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import base_language
from dstdict.model.phrases import parts_of
from dstdict.resolving.answers import is_form_of


class Vocabulary:
    def __init__(self, dictionary: Dictionary) -> None:
        self.language = language = base_language(dictionary.language)
        self._wording = wording = wording_in(language)
        self._minor = wording.filler | wording.yes | wording.no | negation_in(language).triggers
        # A phrase of no preference may start with a minor word: "any price", "no preference".
        self._openings = {key.split()[0] for key in wording.indifference | wording.anything}
        slots = spoken_slots(dictionary.ontology)
        self._decided = {key for slot in slots for value in slot.values for key in value.never} | {
            entry.key
            for part in (dictionary.slots, dictionary.slot_phrases)
            for lists in part.values()
            for entries in lists.values()
            for entry in entries
            if entry.reviewed and entry.status == "rejected"
        }
        names = {key for key, _ in name_phrases(dictionary)}
        self._subjects = {s.name: s.words.split() for s in slots if s.kind != "boolean"}
        names |= {word for words in self._subjects.values() for word in words}
        # These are no terms, though they may be part of a proposal, as in "any price".
        self.no_terms = (
            wording.small_talk | wording.indifference | wording.anything | names | self._decided
        )

    def is_minor(self, word: str) -> bool:
        """True for a word that says nothing by itself, and for a number or a symbol."""
        is_plain = any(map(str.isalpha, word)) and word not in self._minor
        return not is_plain or is_function_word(word, self.language)

    def may_start(self, word: str) -> bool:
        return not self.is_minor(word) or word in self._openings

    def may_end(self, word: str) -> bool:
        return not self.is_minor(word) or word in self._wording.anything

    def is_about_slots(self, key: str, proposed: str) -> bool:
        """True if a phrase only names its slot, or names another: "what food do they serve"."""
        words = [word for word in key.split() if not self.is_minor(word)]
        named = [
            {slot for slot, own in self._subjects.items() if any(is_form_of(word, w) for w in own)}
            for word in words
        ]
        return all(named) or any(slots and proposed not in slots for slots in named)

    def is_open(self, key: str) -> bool:
        """False for a phrase that holds a decided one, since that would ask the same again."""
        return self._decided.isdisjoint(parts_of(key))
