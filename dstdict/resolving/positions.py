"""Answers that point into the options that the bot offered: "the second one", "option 2"."""

import re

from dstdict.languages.answers import Wording
from dstdict.lexicon.numbers import digits_by_word

_NUMBER = re.compile(r"#?([0-9]{1,4})(st|nd|rd|th|\.|º|ª)?")


def position_in(
    words: list[str], count: int, language: str, wording: Wording, has_numbered_values: bool
) -> int | None:
    """Return the place, from 1, that `words` name among `count` options, if they name nothing else.

    It may lie outside the options, as 0 does for the middle of four. "2" and "number 2" are no
    positions where values have numbers, since they more likely mean `Studio 2`.
    """
    rest = [word for word in words if word not in wording.option and word != "#"]
    key = " ".join(word for word in rest if word not in wording.filler) or " ".join(rest)
    named = (
        (wording.last_but_one, count - 1),
        (wording.last, count),
        (wording.middle, (count + 1) // 2 * (count % 2)),
        (wording.first, 1),
        (wording.second, 2),
        (wording.third, 3),
        (wording.fourth, 4),
    )
    for keys, place in named:
        if key in keys or " ".join(rest) in keys:
            return place
    number = _NUMBER.fullmatch(digits_by_word(language).get(key, key))
    if number and (number[2] or not has_numbered_values):
        return int(number[1])
    return None
