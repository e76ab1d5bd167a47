"""Inflections in languages other than English: words in use that have the same Snowball stem."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from dstdict.lexicon.frequency import frequent_words, has_frequencies

_SNOWBALL = {
    "da": "danish", "de": "german", "es": "spanish", "fi": "finnish", "fr": "french",
    "hu": "hungarian", "it": "italian", "nb": "norwegian", "nl": "dutch", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_WORDS = 200_000
_SHORTEST_WORD = 4
_LONGEST_ENDING = 3
_MOST_FORMS = 8


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem.snowball import SnowballStemmer

    return SnowballStemmer(_SNOWBALL[language]).stem


@cache
def _ranked_alphabetically(language: str) -> list[tuple[str, int]]:
    return sorted((word, rank) for rank, word in enumerate(frequent_words(language, _WORDS)))


def words_with_stem_of(word: str, language: str) -> list[str]:
    """Commonest first. Only a short ending may differ: a stemmer also cuts off derivations."""
    if language not in _SNOWBALL or not has_frequencies(language) or len(word) < _SHORTEST_WORD:
        return []
    stem, listed = _stemmer(language), _ranked_alphabetically(language)
    start = word[: max(_SHORTEST_WORD - 1, len(word) - 2)].casefold()  # wordfreq has `ß` as `ss`
    nearby = listed[bisect_left(listed, (start,)) : bisect_left(listed, (start + "\uffff",))]
    forms = [
        (rank, other.replace("ss", "ß") if "ß" in word else other)
        for other, rank in nearby
        if len(other) <= len(word.casefold()) + _LONGEST_ENDING and stem(other) == stem(word)
    ]
    return [form for _, form in sorted(forms) if form != word][:_MOST_FORMS]
