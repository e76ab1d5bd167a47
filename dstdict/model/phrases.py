"""The one definition of "the same phrase". `tokens.py` says what a token is, and how it is folded.

Letter case, width, apostrophes, hyphens and sentence punctuation do not tell phrases apart.
Accents and symbols do: `c++` is not `c#`, `$` is not `$$`, and `3.5` does not contain `3`.
"""

import re
import unicodedata
from collections.abc import Iterator

from dstdict.model.tokens import TOKEN, fold, joined
from dstdict.model.tokens import tokens as tokens
from dstdict.storage.files import tidy

Pair = tuple[str, str]

_LONGEST_PART = 6  # words; without a limit, a long phrase would have a quadratic number of parts
_CAMEL_JOINT = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def phrase_key(phrase: str) -> str:
    """Two phrases are the same phrase when their keys are equal."""
    return joined(tokens(phrase)) or phrase.strip()


def spelling_key(phrase: str) -> str:
    """Return a stricter key, as platforms compare: `Low Cost` is `low cost`, but not `low-cost`."""
    return " ".join(phrase.lower().split())


def as_words(name: str) -> str:
    """Read an identifier aloud: `sick_leave` and `SickLeave` are both "sick leave"."""
    words, word_end = "", -1
    for token in TOKEN.finditer(_CAMEL_JOINT.sub(" ", tidy(name))):
        is_word = token[0][0].isalnum()
        # A change of script starts a token, but no word: `Tシャツ`.
        words += token[0] if is_word and token.start() == word_end else f" {token[0]}"
        word_end = token.end() if is_word and token[0][-1] not in "+#-" else -1
    return words.strip().replace("İ", "i").lower() or name.strip()


def spelt_like(phrase: str, name: str) -> str:
    """Put back what folding took from `name`: "mässige" is "mäßige" for `mäßig`."""
    if name.isascii() and "'" not in name:
        return phrase
    spelt = phrase
    for word in as_words(name).split():
        for form in dict.fromkeys([word, without_accents(word)]):
            # The ending may differ, so the longest start that the phrase has is respelt.
            starts = (form[:end].rstrip("'’") for end in range(len(form), len(form) // 2, -1))
            if start := next((s for s in starts if s[:1].isalpha() and fold(s) in spelt), None):
                spelt = re.sub(rf"\b{re.escape(fold(start))}", start, spelt)
    return spelt if phrase_key(spelt) == phrase_key(phrase) else phrase


def name_key(name: str) -> str:
    """Return a key that survives a change of case, spacing or `_` in a slot's or a value's name."""
    return phrase_key(as_words(name)).replace(" ", "")


def own_keys(name: str) -> set[str]:
    """Return the keys under which a name stands for itself: "iphone" and "i phone" for `iPhone`."""
    return {phrase_key(name), phrase_key(as_words(name))}


def contains(key: str, part: str) -> bool:
    """True if one phrase key holds another, as whole tokens."""
    return f" {part} " in f" {key} "


def parts_of(key: str, longest: int = _LONGEST_PART) -> Iterator[str]:
    """Yield every run of a phrase's words that is at most `longest` words long."""
    words = key.split()
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + longest) + 1):
            yield " ".join(words[start:end])


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", letters))
