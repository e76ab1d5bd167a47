"""Which words a language has, and how common they are, from wordfreq.

wordfreq takes a quarter of a second to import, so each function imports it when first called.
"""

import re
from functools import cache

from dstdict.errors import InputError

IN_USE = 2.0  # Zipf frequency; word lists and inflection tables also have forms that nobody uses
_WORD = re.compile(r"[^\W\d_]{2,}")


@cache
def has_frequencies(language: str) -> bool:
    import wordfreq

    return language in wordfreq.available_languages()


@cache
def frequent_words(language: str, count: int) -> list[str]:
    """Lower-case words of two letters or more, most frequent first."""
    import wordfreq

    if not has_frequencies(language):
        remedy = "Give a list of its words as `vocabulary` in a recipe, or use a vector file."
        raise InputError(f"no word list is known for the language '{language}'", remedy)
    words = []
    for word in wordfreq.iter_wordlist(language):
        if _WORD.fullmatch(word):
            words.append(word)
            if len(words) == count:
                break
    return words


@cache
def zipf(word: str, language: str) -> float:
    """log10 of a word's occurrences in a billion words; 0 if it is unknown."""
    if not has_frequencies(language):
        return 0.0
    import wordfreq

    # wordfreq's own tokeniser needs further packages for these three.
    if language in ("ja", "ko", "zh") or (word.isascii() and word.isalpha()):
        frequency = wordfreq.get_frequency_dict(language).get(word)
        return float(wordfreq.freq_to_zipf(frequency)) if frequency else 0.0
    return float(wordfreq.zipf_frequency(word, language))


def rarest_zipf(key: str, language: str) -> float:
    """Return the Zipf frequency of a phrase's rarest word."""
    return min(zipf(word, language) for word in key.split())


def is_in_use(key: str, language: str) -> bool:
    return rarest_zipf(key, language) >= IN_USE
