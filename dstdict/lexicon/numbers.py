"""Numbers and clock times in words, and back."""

import re
from contextlib import suppress
from functools import cache

from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import RbnfError

from dstdict.languages.forms import forms_in
from dstdict.languages.words import words_in
from dstdict.model.phrases import phrase_key

_TIME = re.compile(r"([01]?\d|2[0-3])(?::([0-5]\d))? ?([ap]m)?")
_ORDINAL = re.compile(r"(\d{1,6})(?:st|nd|rd|th)")
_ROUND_NUMBERS = (1_000, 1_000_000, 1_000_000_000)


@cache
def _engine(language: str) -> RbnfEngine | None:
    with suppress(ValueError):
        return RbnfEngine.for_language(language)
    return None


def in_words(number: int | str, language: str, purpose: FormatPurpose) -> str | None:
    if engine := _engine(language):
        with suppress(ValueError, KeyError, RbnfError):  # Russian has no rule for a millionth.
            return phrase_key(engine.format_number(number, purpose).text.replace("\xad", ""))
    return None


def ordinal_digits(number: int) -> str:
    is_teen = 10 < number % 100 < 14
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


@cache
def digits_by_word(language: str) -> dict[str, str]:
    digits = {}
    for number in (*_ROUND_NUMBERS, *range(100, -1, -1)):
        if word := in_words(number, language, FormatPurpose.CARDINAL):
            digits[word] = str(number)
            if language == "en" and word.startswith("one "):
                digits[word.removeprefix("one ")] = str(number)
        if word := in_words(number, language, FormatPurpose.ORDINAL):
            digits[word] = ordinal_digits(number) if language == "en" else f"{number}."
    return digits | dict(words_in(language).number_words)


def numbers_in(key: str, language: str) -> list[str]:
    """The numbers that a phrase names, as digits: `["3"]` for "three stars" and "3rd"."""
    digits, articles = digits_by_word(language), words_in(language).articles
    words = (digits.get(word, word) for word in key.split() if word not in articles)  # "un peu"
    return re.findall(r"\d+", digits.get(key) or " ".join(words))


def number_forms(token: str, language: str) -> list[str]:
    """Other ways to write a token that is a number: `3`, `three`, `21st`, `007`, `2016`."""
    if digits := digits_by_word(language).get(token):
        return [] if digits.endswith(".") else [digits]
    forms: list[str | None] = []
    if language == "en" and (ordinal := _ORDINAL.fullmatch(token)):
        forms = [in_words(int(ordinal[1]), language, FormatPurpose.ORDINAL)]
    elif re.fullmatch(r"0[0-9]{1,8}", token):
        forms = [" ".join(in_words(int(d), language, FormatPurpose.CARDINAL) or d for d in token)]
    elif re.fullmatch(r"-?[0-9]{1,9}", token):
        is_year = 1900 <= int(token) < 2100
        purposes = [FormatPurpose.YEAR] * is_year + [FormatPurpose.CARDINAL]
        forms = [in_words(int(token), language, purpose) for purpose in purposes]
    elif language == "en" and re.fullmatch(r"[0-9]{1,6}\.[0-9]{1,3}", token):
        whole, fraction = token.split(".")
        parts = [in_words(int(part), "en", FormatPurpose.CARDINAL) for part in (whole, *fraction)]
        forms = [" ".join(map(str, [parts[0], "point", *parts[1:]]))]
    return list(dict.fromkeys(filter(None, forms)))


def clock_forms(key: str, language: str) -> list[str]:
    """Fill the language's own patterns with a time such as `17:30`: "17h30", "17 Uhr 30"."""
    if not (match := _TIME.fullmatch(key)) or not match[2] or match[3]:
        return []
    forms = forms_in(language)
    patterns = forms.full_hours if match[2] == "00" else forms.clock_times
    return [pattern.format(h=int(match[1]), m=match[2]) for pattern in patterns]


def time_forms(key: str) -> list[str]:
    """English ways to say a time such as `17:30` or `7pm`. None fits two times of day."""
    match = _TIME.fullmatch(key)
    if not match or not (match[2] or match[3]) or (match[3] and not 0 < int(match[1]) <= 12):
        return []
    hour, minute = int(match[1]), int(match[2] or 0)
    if match[3]:
        hour = hour % 12 + 12 * (match[3] == "pm")
    half, dial = "am" if hour < 12 else "pm", (hour - 1) % 12 + 1
    part_of_day = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"

    def say(number: int) -> str:
        return in_words(number, "en", FormatPurpose.CARDINAL) or str(number)

    digits, words = str(dial), say(dial)
    if minute:
        digits, words = f"{dial}:{minute:02}", f"{words} {'oh ' * (minute < 10)}{say(minute)}"
    forms = [f"{digits} {half}", f"{digits}{half}", f"{words} {half}", f"{hour}:{minute:02}"]
    if not minute and dial == 12:
        return [*forms, *(["noon", "midday"] if hour else ["midnight"])]
    if minute in (15, 30):
        past = f"{'quarter' if minute == 15 else 'half'} past {say(dial)}"
        forms += [f"{past} {half}", *([past] if hour == 12 else [])]
    if hour == 12:  # nobody means the night by a bare "twelve thirty"
        forms.append(words)
    return [*forms, f"{digits} in the {part_of_day}", f"{words} in the {part_of_day}"]
