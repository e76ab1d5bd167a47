"""Rules that bar a phrase from a value, whatever its distance or score."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

from dstdict.building.topics import Target, Topic
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.numbers import numbers_in
from dstdict.lexicon.offensive import is_offensive
from dstdict.lexicon.wordnet import WordNet
from dstdict.lexicon.wordnet_pairs import wordnet_pairs
from dstdict.matching.negation import negation_in
from dstdict.model.phrases import contains, own_keys, parts_of, phrase_key

_NEGATING_PREFIXES = {
    "en": ("un", "in", "im", "il", "ir", "dis", "non", "non ", "anti", "anti ", "not "),
    "de": ("un", "nicht", "nicht "),
    "it": ("in", "im", "s", "dis", "non "),
}
_SHORTEST_STEM = 4
_ENDING = re.compile(r"(e?s|e?d|ing|ly|e?r|e?st|ish|ern(most|ers?)?|erly|wards?|bound|side|most)?")


@cache
def opposites_table(wordnet: WordNet) -> dict[str, set[str]]:
    table = defaultdict(set)
    for pair in wordnet_pairs(wordnet, "antonyms"):
        for joint in (" ", ""):  # WordNet has `on-line`
            first, second = (word.replace("-", joint) for word in pair)
            table[first].add(second)
            table[second].add(first)
    return dict(table)


class Conflicts:
    """The rules as they apply within one slot. Phrases are given as keys."""

    def __init__(self, topic: Topic, language: str, wordnet: WordNet | None) -> None:
        self.topic, self.language, self.wordnet = topic, language, wordnet
        self.negation = negation_in(language)
        self.opposites = opposites_table(wordnet) if wordnet else {}
        self.owners: dict[str, Target] = {}
        self.holders: dict[str, list[Target]] = defaultdict(list)
        for target in topic.targets:
            for key in sorted({target.words, *own_keys(target.value)}):
                self.owners.setdefault(key, target)
            for part in set(parts_of(target.words)):
                self.holders[part].append(target)
        for target in topic.targets:
            for synonym in target.synonyms:
                self.owners.setdefault(phrase_key(synonym), target)

    def reason(self, key: str, target: Target) -> str | None:
        """Why `key` cannot safely stand for `target`, or None if it can."""
        return self.bars(key, target) or self.blurs(key, target)

    def bars(self, key: str, target: Target) -> str | None:
        for rule in (self._forbidden, self._taken, self.opposes, self._unfit):
            if reason := rule(key, target):
                return reason
        return None

    def _forbidden(self, key: str, target: Target) -> str | None:
        if any(
            contains(key, never) and not contains(target.words, never) for never in target.never
        ):
            return "listed under never"
        return None

    def _taken(self, key: str, target: Target) -> str | None:
        if key in self.topic.value_keys:
            return "a value of this slot"
        if (owner := self.owners.get(key, target)) is not target:
            return f"names the sibling '{owner.value}'"
        for denied in self._denied(key):
            if (owner := self.owners.get(denied, target)) is not target:
                return f"negates the sibling '{owner.value}'"
        return None

    def _denied(self, key: str) -> Iterator[str]:
        """The runs of words that a phrase negates: `expensive` in "not very expensive"."""
        words = key.split()
        for start in range(1, len(words)):
            if self.negation.denies(words[:start]):
                yield from (" ".join(words[start:end]) for end in range(start + 1, len(words) + 1))

    def blurs(self, key: str, target: Target) -> str | None:
        """Matching `key` could take, or blur, a mention of another value."""
        for part in parts_of(key):
            owner = self.owners.get(part, target)
            is_harmless = contains(target.words, part) or is_function_word(part, self.language)
            if owner is not target and not is_harmless:
                return f"names the sibling '{owner.value}'"
        for word in key.split():
            for owner in [] if contains(target.words, word) else self._built_from(word):
                if owner is not target and not contains(target.words, owner.words):
                    return f"a form of the sibling '{owner.value}'"
        for holder in self.holders.get(key, ()):
            if holder is not target:
                return f"part of the sibling '{holder.value}'"
        return None

    def _built_from(self, word: str) -> list[Target]:
        """The values that make up a word, but for an ending: `northeastern`."""
        for end in range(len(word), _SHORTEST_STEM - 1, -1):
            if owner := self.owners.get(word[:end]):
                if end == len(word) or (self.language == "en" and _ENDING.fullmatch(word, end)):
                    return [owner]
                if others := self._built_from(word[end:]):
                    return [owner, *others]
        return []

    def opposes(self, key: str, target: Target) -> str | None:
        own, words = target.words.split(), key.split()
        added, lost = [w for w in words if w not in own], [w for w in own if w not in words]
        pairs = [(key, target.words), *product(added, lost)]
        is_negative = any(map(self.negation.triggers.__contains__, words))
        # "not working" opposes nothing in `broken`, though "working" would.
        if not is_negative and any(self._are_opposites(*pair) for pair in pairs):
            return "an opposite"
        if target.words in self._denied(key) and not any(self._denied(target.words)):
            return "an opposite"
        return "an opposite" if key in self._denied(target.words) else None

    def _are_opposites(self, first: str, second: str) -> bool:
        if first in self.opposites.get(second, ()):
            return True
        shorter, longer = sorted((first, second), key=len)
        prefixes = _NEGATING_PREFIXES.get(self.language, ())
        return len(shorter) > 3 and longer.removesuffix(shorter) in prefixes

    def _unfit(self, key: str, target: Target) -> str | None:
        if not any(map(str.isalnum, key)) or is_function_word(key, self.language):
            return "a bare function word"
        if is_offensive(key, self.wordnet) and not is_offensive(target.words, self.wordnet):
            return "offensive"
        return None

    def changes_number(self, key: str, target: Target) -> bool:
        numbers = numbers_in(key, self.language)
        return bool(numbers) and numbers != numbers_in(target.words, self.language)
