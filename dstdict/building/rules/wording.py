"""An index of how a slot's values are worded, for the rules that compare a phrase with them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from dstdict.languages.negation import negation_in
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.lexicon.wordnet import WordNet
from dstdict.lexicon.wordnet_pairs import wordnet_pairs
from dstdict.model.phrases import own_keys, parts_of, phrase_key

_SHORTEST_NEGATED = 4  # letters; "unit" is not the opposite of "it", nor "input" of "put"


class SlotWording:
    """Every phrase here is a phrase key."""

    def __init__(self, slot: SpokenSlot, language: str, wordnet: WordNet | None) -> None:
        self.slot, self.language, self.wordnet = slot, language, wordnet
        self.negation = negation_in(language)
        self._antonyms = _antonyms(wordnet) if wordnet else {}
        # A value owns its own name, and the synonyms that the ontology lists for it.
        self.owners: dict[str, SpokenValue] = {}
        # A value holds every run of its words: `north east` holds "north".
        self.holders: dict[str, list[SpokenValue]] = defaultdict(list)
        for value in slot.values:
            for key in sorted({value.words, *own_keys(value.name)}):
                self.owners.setdefault(key, value)
            for part in set(parts_of(value.words)):
                self.holders[part].append(value)
        for value in slot.values:
            for synonym in value.synonyms:
                self.owners.setdefault(phrase_key(synonym), value)

    def sibling_named(self, key: str, value: SpokenValue) -> SpokenValue | None:
        """Return the sibling of `value` that owns the phrase, if there is one."""
        owner = self.owners.get(key)
        return None if owner is value else owner

    def negated_parts(self, key: str) -> Iterator[str]:
        """Yield the runs of words that a phrase negates: "expensive" in "not very expensive"."""
        words = key.split()
        for start in range(1, len(words)):
            if self.negation.denies(words[:start]):
                yield from (" ".join(words[start:end]) for end in range(start + 1, len(words) + 1))

    def are_opposites(self, first: str, second: str) -> bool:
        """True for WordNet's antonyms, and for a word and its negation: "paid" and "unpaid"."""
        if first in self._antonyms.get(second, ()):
            return True
        shorter, longer = sorted((first, second), key=len)
        prefix = longer.removesuffix(shorter).rstrip() if longer.endswith(shorter) else ""
        return len(shorter) >= _SHORTEST_NEGATED and prefix in self.negation.opposite_prefixes


@cache
def _antonyms(wordnet: WordNet) -> dict[str, set[str]]:
    table = defaultdict(set)
    for pair in wordnet_pairs(wordnet, "antonyms"):
        for joint in (" ", ""):  # WordNet writes "on-line", and users "on line" or "online".
            first, second = (word.replace("-", joint) for word in pair)
            table[first].add(second)
            table[second].add(first)
    return dict(table)
