"""Telling the values that are only ids, such as `door` for "Tür", from those that people say.

An id is no phrase of its value, and says nothing of how the value is worded. So a build starts from
the value's first phrase, and a merge never lists the id.
"""

import re
from collections.abc import Iterable

from dstdict.model.phrases import as_words, own_keys, phrase_key
from dstdict.platforms.base import Platform
from dstdict.platforms.lists import Entity, Row

IDENTIFIER = re.compile(r"\w*(?:_|[a-z][A-Z])\w*")
_A_WORD = 2.5  # Zipf frequency; a rarer part of an identifier is an abbreviation: `acct_chk`
_FAR_MORE_ENGLISH = 1.0  # Ten times as common in English, a word is no loan that people say too.


def mark_ids(entities: Iterable[Entity], platform: Platform, language: str) -> None:
    for row in (row for entity in entities for row in entity.rows):
        is_listed = not own_keys(row.value).isdisjoint(map(phrase_key, row.texts))
        if row.phrases and not is_listed and not row.is_said:
            # Where only listed phrases match, the author has chosen that the value does not.
            row.is_id = platform.limits.lists_value or _is_unsayable(row.value, language)


def _is_unsayable(value: str, language: str) -> bool:
    is_identifier = bool(IDENTIFIER.fullmatch(value))
    if language == "en" and not is_identifier:
        return False
    from dstdict.lexicon.frequency import has_frequencies, rarest_zipf  # It is slow to load.

    words = phrase_key(as_words(value))
    own, english = rarest_zipf(words, language), rarest_zipf(words, "en")
    is_code = any(len(word) == 1 or word.isdigit() for word in words.split())
    if not has_frequencies(language):
        return is_identifier and is_code
    is_foreign = english - own > _FAR_MORE_ENGLISH and english > _A_WORD and not words.isdigit()
    return is_foreign or (is_identifier and (is_code or own < _A_WORD))


def as_it_is_said(row: Row) -> str:
    """Choose the row's first phrase, in the plainest form that its template allows.

    `(Markise[n]|Beschattung)` starts with "Markisen", and gives "Markise".
    """
    first = row.phrases[0]
    forms = (p.text for p in row.phrases if p.place is first.place and p.text in first.text)
    return min(forms, key=len)
