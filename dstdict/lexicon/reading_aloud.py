"""How a name from an ontology is said: `hasinternet`, `sick_leave`, `PayPal`."""

import re

from dstdict.languages.words import words_in
from dstdict.lexicon.frequency import zipf
from dstdict.model.phrases import as_words, phrase_key

_KNOWN = 1.6  # Zipf frequencies
_COMMON = 3.6
_NEEDED = {2: 5.0, 3: 4.3}  # by length


def spoken(name: str, language: str) -> str:
    """The phrase key of `name`, with run-together words parted."""
    whole = phrase_key(name)
    if " " not in whole and zipf(whole, language) > _COMMON - 1:
        return whole
    return " ".join(_parted(word, language) for word in phrase_key(as_words(name)).split())


def _parted(word: str, language: str) -> str:
    is_candidate = language == "en" and word.isalpha() and 5 <= len(word) <= 40
    if not is_candidate or zipf(word, language) > _KNOWN:
        return word
    return two_words(word, language) or word


def two_words(word: str, language: str) -> str | None:
    """`guesthouse` as "guest house", if both parts are common words."""

    def ease(part: str) -> float:
        # Most short strings are some word or abbreviation, so short parts must be commoner.
        return zipf(part, language) - _NEEDED.get(len(part), _COMMON)

    splits = [(word[:i], word[i:]) for i in range(2, len(word) - 1)]
    rated = [(min(ease(a), ease(b)), a, b) for a, b in splits]
    spare, first, second = max(rated, default=(0, "", ""))
    has_short_part = min(len(first), len(second)) < 3
    return f"{first} {second}" if spare > has_short_part else None


def without_article(name: str, language: str) -> str | None:
    """Return "hôpital" for `l'hôpital`. Two capitals make a name, which keeps it: `La Paz`."""
    article, rest = [*re.split(r"[ _'’]", name, maxsplit=1), ""][:2]
    is_name = article[:1].isupper() and rest[:1].isupper()
    return rest if phrase_key(article) in words_in(language).articles and not is_name else None
