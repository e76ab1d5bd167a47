"""Rules that bar a phrase from a value, whatever its distance or score."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from dstdict.building.topics import Target, Topic
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.numbers import numbers_in
from dstdict.lexicon.offensive import is_offensive
from dstdict.lexicon.wordnet import WordNet
from dstdict.lexicon.wordnet_pairs import wordnet_pairs
from dstdict.text import contains, own_keys, phrase_key

_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non ", "anti", "anti ", "not ")
_LONGEST_PART = 6
_SHORTEST_STEM = 4
_ENDING = re.compile(r"(e?s|e?d|ing|ly|e?r|e?st|ish|ern(most|ers?)?|erly|wards?|bound|side|most)?")


def parts_of(key: str) -> Iterator[str]:
    """Every run of a phrase's words, up to a length."""
    words = key.split()
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_PART) + 1):
            yield " ".join(words[start:end])


@cache
def opposites_table(wordnet: WordNet) -> dict[str, set[str]]:
    table = defaultdict(set)
    for pair in wordnet_pairs(wordnet, "antonyms"):
        first, second = (word.replace("-", " ") for word in pair)
        table[first].add(second)
        table[second].add(first)
    return dict(table)


class Conflicts:
    """The rules as they apply within one slot. Phrases are given as keys."""

    def __init__(self, topic: Topic, language: str, wordnet: WordNet | None) -> None:
        self.topic, self.language, self.wordnet = topic, language, wordnet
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
        """Why `key` cannot stand for `target`, or None if it can."""
        for rule in (self._forbidden, self._shadows, self._opposes, self._unfit):
            if reason := rule(key, target):
                return reason
        return None

    def _forbidden(self, key: str, target: Target) -> str | None:
        if any(
            contains(key, never) and not contains(target.words, never) for never in target.never
        ):
            return "listed under never"
        return None

    def _shadows(self, key: str, target: Target) -> str | None:
        """Matching `key` would take, or blur, a mention of another value."""
        if key in self.topic.value_keys:
            return "a value of this slot"
        for part in parts_of(key):
            owner = self.owners.get(part, target)
            if owner is not target and (
                part == key
                or not (contains(target.words, part) or is_function_word(part, self.language))
            ):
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

    def _opposes(self, key: str, target: Target) -> str | None:
        if key in self.opposites.get(target.words, ()):
            return "an opposite"
        if self.language == "en":
            for longer, shorter in ((key, target.words), (target.words, key)):
                if any(longer == prefix + shorter for prefix in _NEGATING_PREFIXES):
                    return "an opposite"
        return None

    def _unfit(self, key: str, target: Target) -> str | None:
        if not any(map(str.isalnum, key)) or is_function_word(key, self.language):
            return "a bare function word"
        if is_offensive(key, self.wordnet) and not is_offensive(target.words, self.wordnet):
            return "offensive"
        return None

    def changes_number(self, key: str, target: Target) -> bool:
        numbers = numbers_in(key, self.language)
        return bool(numbers) and numbers != numbers_in(target.words, self.language)
