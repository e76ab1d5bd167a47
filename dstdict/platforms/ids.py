"""Telling the values that are only ids, such as `door` for "Tür", from those that people say.

An id is no phrase of its value, and says nothing of how the value is worded. So a build starts from
the value's first phrase, and a merge never lists the id.
"""

import re
from collections.abc import Iterable

from dstdict.matching.homonyms import Homonyms
from dstdict.matching.listed import Listed
from dstdict.model.phrases import as_words, own_keys, phrase_key
from dstdict.platforms.base import Platform
from dstdict.platforms.lists import Entity, Row

IDENTIFIER = re.compile(r"\w*(?:_|[a-z][A-Z])\w*")
_A_WORD = 2.5  # Zipf frequency; a rarer part of an identifier is an abbreviation: `acct_chk`
_FAR_MORE_ENGLISH = 1.0  # Ten times as common in English, a word is no loan that people say too.


def mark_ids(entities: Iterable[Entity], platform: Platform, language: str) -> None:
    """Mark the ids among the values that have phrases, and are not one of them."""
    for row in (row for entity in entities for row in entity.rows if row.phrases):
        if not row.is_said and own_keys(row.value).isdisjoint(map(phrase_key, row.texts)):
            row.is_id = platform.values_are_ids or _looks_like_an_id(row.value, language, platform)


def common_word_codes(entity: Entity, language: str) -> list[Row]:
    """List the rows such as `OR` for "oregon", whose code the bot does not match as it stands.

    Unlike an id, such a code may be said. But a list that held it would match every "or".
    """
    codes = [row for row in entity.rows if row.value.isupper() and row.phrases and not row.is_said]
    homonyms, keys = Homonyms(language), {phrase_key(row.value) for row in entity.rows if codes}
    return [
        row
        for row in codes
        if (key := phrase_key(row.value)) not in map(phrase_key, row.texts)
        and homonyms.is_one(Listed(key, entity.slot, row.value, row.value), keys)
    ]


def _looks_like_an_id(value: str, language: str, platform: Platform) -> bool:
    """True for `door` in a German bot, and for `acct_chk`. False for `spectacles`."""
    is_identifier = bool(IDENTIFIER.fullmatch(value))
    # Where only listed phrases match, leaving a value unlisted is a choice, and so says more.
    is_left_out = platform.limits.lists_value
    if language == "en" and not is_identifier and not is_left_out:
        return False
    from dstdict.lexicon.frequency import has_frequencies, rarest_zipf  # It is slow to load.

    words = phrase_key(as_words(value))
    is_code = bool(re.search(r"\d|\b[a-z]\b", words))
    if has_frequencies(language):
        own, english = rarest_zipf(words, language), rarest_zipf(words, "en")
        if not is_code and english > _A_WORD and english - own > _FAR_MORE_ENGLISH:
            return True
        is_code |= words.isascii() and own < _A_WORD
    return is_identifier or is_code if is_left_out else is_identifier and is_code


def how_it_is_said(row: Row, platform: Platform, language: str) -> str | None:
    """Return the phrase that a build should start from, or None if that is the value itself.

    It is the first phrase, in the plainest form that its template allows: "Markise" for
    `(Markise[n]|Beschattung)`.
    """
    if row.say or not (row.is_id or (platform.values_are_ids and _is_a_state(row, language))):
        return row.say
    first = row.phrases[0]
    forms = (p.text for p in row.phrases if p.place is first.place and p.text in first.text)
    return min(forms, key=len)


def _is_a_state(row: Row, language: str) -> bool:
    """True for `on` in `(occupied|on)`: it may be said, but "occupied" tells what it means."""
    from dstdict.lexicon.function_words import is_function_word

    is_first = not row.phrases or phrase_key(row.phrases[0].text) == phrase_key(row.value)
    return not is_first and is_function_word(phrase_key(row.value), language)
