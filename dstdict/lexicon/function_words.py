"""Words that carry grammar rather than meaning, and so cannot name a value alone."""

from dstdict.languages.words import words_in
from dstdict.lexicon.frequency import zipf

_AS_COMMON_AS_GRAMMAR = 6.0  # Zipf frequency; it stands in for the list that a language lacks


def is_function_word(word: str, language: str) -> bool:
    if listed := words_in(language).function_words:
        return word in listed
    return zipf(word, language) >= _AS_COMMON_AS_GRAMMAR
