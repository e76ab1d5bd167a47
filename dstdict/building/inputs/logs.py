"""The phrases in a user's logs, which have one utterance a line and never leave the machine."""

from collections import Counter
from functools import cached_property
from pathlib import Path

from dstdict.building.fitting.phrase_vectors import PhraseVectors
from dstdict.errors import InputError
from dstdict.lexicon.function_words import is_function_word
from dstdict.model.phrases import parts_of, tokens
from dstdict.storage.files import read_lines, tidy
from dstdict.vectors.space import VectorSpace

_LONGEST_PHRASE = 4  # words; a longer run is a sentence, which will not be said again
_LONGEST_UTTERANCE = 100  # tokens; the rest of a longer line is not read
_MOST_PHRASES = 30_000  # Each must be encoded, so this bounds the time that a large log takes.
_LONGEST_EXAMPLE = 200  # characters; an example is stored in the dictionary
_LARGE_LOG = 2_000  # utterances; in a larger log, a run of words that occurs once is noise


def read_utterances(path: Path) -> Counter[str]:
    if utterances := Counter(tidy(line) for _, line in read_lines(path)):
        return utterances
    raise InputError("has no utterances", "Write one a line.", path)


class Logs:
    def __init__(self, utterances: Counter[str], vectors: PhraseVectors) -> None:
        self._utterances, self._vectors = utterances, vectors
        self.counts = Counter[str]()
        self._examples: dict[str, str] = {}
        for text, times in self._utterances.most_common():
            start = " ".join(tokens(text)[:_LONGEST_UTTERANCE])
            for key in set(parts_of(start, _LONGEST_PHRASE)):
                self.counts[key] += times
                self._examples.setdefault(key, text)

    def example(self, key: str) -> str:
        return self._examples[key][:_LONGEST_EXAMPLE]

    @cached_property
    def phrases(self) -> VectorSpace:
        """The commonest runs of words that neither start nor end with a function word."""
        least = 2 if len(self._utterances) > _LARGE_LOG else 1
        language = self._vectors.language
        keys = [
            key
            for key, count in self.counts.items()
            if (count >= least or " " not in key)
            and not any(is_function_word(w, language) or not w.isalnum() for w in _ends(key))
        ]
        keys = sorted(keys, key=lambda key: (-self.counts[key], key))[:_MOST_PHRASES]
        return VectorSpace(keys, self._vectors.raw(keys, from_phrasebook=False))


def _ends(key: str) -> tuple[str, str]:
    return key.partition(" ")[0], key.rpartition(" ")[2]
