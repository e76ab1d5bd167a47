"""The one definition of a token, and of "the same phrase".

Letter case, apostrophes, hyphens and sentence punctuation do not tell phrases apart.
Accents and symbols do: `c++` is not `c#`, `$` is not `$$`, and `3.5` does not contain `3`.
"""

import re
import unicodedata
from collections.abc import Iterator
from string import ascii_letters

from dstdict.storage.files import tidy

Pair = tuple[str, str]

_LETTERS = r"[^\W_]++(?:[\u0300-\u036f]++[^\W_]*+)*+"
_JOINER = r"['’]++(?=[^\W\d_])|(?<=\d)[.,:](?=\d)"
_SIGN = r"(?:(?<![\w.,:%-])-(?=\d))?"
_SUFFIX = r"(?:(?:\++|#|(?<=\b[a-zA-Z])-|(?<=\b[aA][bB])-)(?![\w+-]))?"  # c++, c#, blood type A-
_SYMBOLS = r"""[^\w\s.,;:!?'"‘’“”„«»()\[\]{}/\\|…¿¡`´\ufe0f\u200b\ufeff‐-―-]++"""
TOKEN = re.compile(rf"{_SIGN}{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*+{_SUFFIX}|{_SYMBOLS}")

# Most utterances are ASCII words and sentence punctuation, which a table splits far faster.
# Any other byte becomes zero.
PLAIN_FOLDING = bytes(
    ord(c.lower() if c in ascii_letters + "'" else " " if c in ' .,;:!?"' else "\0")
    for c in map(chr, range(256))
)

_LONGEST_PART = 6  # words; without a limit, a long phrase would have a quadratic number of parts
_CAMEL_JOINT = re.compile(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def fold(token: str) -> str:
    """Return the form in which tokens are compared: in lower case, with no apostrophes."""
    if token.isascii():
        return token.lower().replace("'", "")
    return unicodedata.normalize("NFC", token.lower()).replace("’", "").replace("'", "")


def tokens(text: str) -> list[str]:
    if text.isascii() and 0 not in (folded := text.encode().translate(PLAIN_FOLDING, b"'")):
        return folded.decode().split()
    return [fold(token) for token in TOKEN.findall(text)]


def phrase_key(phrase: str) -> str:
    """Two phrases are the same phrase when their keys are equal."""
    return " ".join(tokens(phrase)) or phrase.strip()


def spelling_key(phrase: str) -> str:
    """Return a stricter key, as platforms compare: `Low Cost` is `low cost`, but not `low-cost`."""
    return " ".join(phrase.lower().split())


def as_words(name: str) -> str:
    """Read an identifier aloud: `sick_leave` and `SickLeave` are both "sick leave"."""
    words = TOKEN.findall(_CAMEL_JOINT.sub(" ", tidy(name)))
    return " ".join(words).lower() or name.strip()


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
