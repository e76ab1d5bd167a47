"""Cutting text of any script into tokens, and folding them into the form that is compared.

A token is a word as Unicode's UAX 29 has it, with the signs that belong to names and numbers:
`c++`, `.NET`, `-3`, `12:30`. Where a script has no spaces, ICU's dictionaries find the words.
Folding is Unicode's NFKC_Casefold, and then drops the distinctions that writers do not keep.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_letters
from typing import NamedTuple

import regex

_UNSPACED = r"[\p{Line_Break=SA}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]"
_UNSPACED_LETTER = rf"[{_UNSPACED}&&[\p{{L}}\p{{Nl}}]&&[^\x00-\u0dff]]"
# Korean joins its particles to foreign words and numbers, so it is a run of its own: "3개".
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED_LETTER}--\p{{Hangul}}--[ʼʻ]]"
_INVISIBLE = r"[\p{Cf}--\u200b]"  # A soft hyphen or a joiner may stand inside a word.
_LETTERS = rf"{_LETTER}++(?:\p{{M}}++{_LETTER}*+|{_INVISIBLE}++{_LETTER}++)*+"
APOSTROPHES = "'’‘ʼʻ´`′"
_JOINER = rf"[{APOSTROPHES}]++(?=\p{{L}})|(?<=\d)[.,:](?=\d)"
_SIGN = r"(?:(?<![\w.,:%\-])-(?=\d)|(?<![^\s(])\.)?"  # -3, .5 and .NET, but not the end of "so.."
_SUFFIX = r"(?:(?:\++|#|(?<=\b[a-zA-Z])-|(?<=\b[aA][bB])-)(?![\w+\-]))?"  # c++, c#, blood type A-
_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}]"
_SYMBOL = rf"[[\p{{S}}#%&*@§‰٪]--{_EMOJI}--\p{{Emoji_Modifier}}--[`´|]]"
TOKEN = regex.compile(
    rf"{_SIGN}{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*+{_SUFFIX}"
    rf"|(?:{_UNSPACED_LETTER}\p{{M}}*+)++|\p{{Hangul}}++|(?={_EMOJI})\X|{_SYMBOL}++",
    regex.VERSION1,
)
_IS_UNSPACED = regex.compile(_UNSPACED_LETTER, regex.VERSION1).match
_NEEDLESS_SPACE = regex.compile(
    rf" (?={_UNSPACED_LETTER})(?<={_UNSPACED_LETTER}\p{{M}}* )", regex.VERSION1
)

# These are invisible characters, skin tones, keycaps, the dot that `İ` leaves on its `i`, and the
# vowel marks and the stretching of Arabic and Hebrew.
_IGNORED = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}\u20e3\u0640\s]|(?<=i)\u0307"
    r"|[\p{Mn}&&[\u0591-\u05c7\u064b-\u065f\u0670]]",
    regex.VERSION1,
)
# Turkish `I` is the capital of `ı`, so a key that knows no language takes `ı` for `i`. The others
# are the usual second spellings of Arabic, Persian and Russian letters, and the Greek vowels, whose
# capitals drop the accent.
_SAME_LETTERS = str.maketrans("ıأإآٱةىیکёάέήίόύώΐΰ", "iااااهييكеαεηιουωϊϋ", APOSTROPHES)

# Most utterances are ASCII words and sentence punctuation, which a table splits far faster.
# Any other byte becomes zero.
PLAIN_FOLDING = bytes(
    ord(c.lower() if c in ascii_letters + "'" else " " if c in ' .,;:!?"' else "\0")
    for c in map(chr, range(256))
)
CLAUSE_END = re.compile(r"[.,;:!?()–—…。，、；：！？（）،؛؟।]|\s-")


class Token(NamedTuple):
    """`text[start:end]` folds to `key`."""

    key: str
    start: int
    end: int


def fold(token: str) -> str:
    """Return the form in which tokens are compared: "Chef’s" gives "chefs", and ".5" "0.5"."""
    key = token.lower().replace("'", "").replace("`", "") if token.isascii() else _folded(token)
    return f"0{key}" if key[:1] == "." and key[1:2].isdigit() else key


@lru_cache(2**16)
def _folded(token: str) -> str:
    cased = unicodedata.normalize("NFKC", token.replace("´", "")).casefold()
    kept = unicodedata.normalize("NFKC", _IGNORED.sub("", cased)).translate(_SAME_LETTERS)
    return "".join(str(unicodedata.decimal(character, character)) for character in kept)


def located_tokens(text: str) -> list[Token]:
    """List the tokens of `text`, each with its place in the text as it was typed."""
    new = tuple.__new__  # It is twice as fast as the constructor.
    if text.isascii():
        return [new(Token, (fold(run[0]), *run.span())) for run in TOKEN.finditer(text)]
    return [
        new(Token, (key, start, end))
        for start, end in _spans(_in_usual_width(text))
        if (key := fold(text[start:end]))
    ]


def tokens(text: str) -> list[str]:
    if text.isascii() and " ." not in f" {text}":
        folded = text.encode().translate(PLAIN_FOLDING, b"'")
        if 0 not in folded:
            return folded.decode().split()
    return [token.key for token in located_tokens(text)]


def joined(keys: Sequence[str]) -> str:
    """Join tokens with spaces, except within a script that has none."""
    key = " ".join(keys)
    return key if key.isascii() else _NEEDLESS_SPACE.sub("", key)


@lru_cache(2**16)
def is_unspaced(token: str) -> bool:
    """True for a token of Chinese, Japanese, Thai, Lao, Khmer or Burmese."""
    return token >= "\u0e00" and bool(_IS_UNSPACED(token))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for run in TOKEN.finditer(text):
        if is_unspaced(run[0]):
            from icu4py.breakers import WordBreaker  # Most languages never need it loaded.

            end = run.start()
            for word in WordBreaker(run[0], "und"):
                yield end, (end := end + len(word))
        else:
            yield run.span()


def _in_usual_width(text: str) -> str:
    """Write `ｃ＋＋` as `c++`, one character for one, so that places stay as they are."""
    if unicodedata.is_normalized("NFKC", text):
        return text
    return "".join(n if len(n := unicodedata.normalize("NFKC", c)) == 1 else c for c in text)
