"""The user's logs as a build needs them: how often a phrase was said, and the commonest phrases."""

from collections import Counter
from functools import cache, cached_property

from dstdict.building.fitting.phrase_vectors import PhraseVectors
from dstdict.lexicon.function_words import is_function_word
from dstdict.logs.mining import Mine, words_of
from dstdict.logs.utterances import Utterance
from dstdict.vectors.space import VectorSpace

_MOST_PHRASES = 30_000  # Each must be encoded, so this bounds the time that a large log takes.


class Logs:
    def __init__(self, utterances: Counter[Utterance], vectors: PhraseVectors) -> None:
        texts = [utterance.text for utterance in utterances]
        self._mine = mine = Mine(texts, [*utterances.values()], map(words_of, texts))
        self._vectors = vectors
        self.count = cache(lambda key: mine.count(mine.places(key)))

    def example(self, key: str) -> str:
        return self._mine.example(self._mine.places(key))

    @cached_property
    def phrases(self) -> VectorSpace:
        """The commonest runs of words that neither start nor end with a function word."""

        def says_something(word: str) -> bool:
            return word.isalnum() and not is_function_word(word, self._vectors.language)

        keys = self._mine.commonest(_MOST_PHRASES, says_something, says_something)
        return VectorSpace(keys, self._vectors.raw(keys))
