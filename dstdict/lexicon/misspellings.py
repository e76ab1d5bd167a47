"""Reading a misspelt value as its author meant it, so that it gets the right word's forms."""

from collections import defaultdict
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dstdict.lexicon.frequency import frequent_words, has_frequencies, zipf

_SHORTEST_WORD = 9  # letters; a shorter word that no list has is as likely a name
_IN_USE = 2.0  # Zipf frequency; wordfreq has slips too, but they are rarer
_SAME_START = 3  # letters
_WORDS = 50_000


def as_meant(key: str, language: str) -> str:
    """Give "vegetarisch" for `vegatarisch`, which few write, and is one letter from it."""
    if len(key) < _SHORTEST_WORD or not (key.isalpha() and has_frequencies(language)):
        return key
    if zipf(key, language) >= _IN_USE:
        return key
    words = _by_start(language).get(key[:_SAME_START], [])
    near = process.extract(key, words, scorer=OSA.distance, score_cutoff=1, limit=2)
    return near[0][0] if len(near) == 1 else key


@cache
def _by_start(language: str) -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in frequent_words(language, _WORDS):
        words[word[:_SAME_START]].append(word)
    return words
