"""Joining the spellings of one phrase: "voicemail", "voice mail", "voicemails" and "voicmail"."""

from collections.abc import Callable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dstdict.lexicon.frequency import rarest_zipf
from dstdict.matching.typos import allowed_errors
from dstdict.model.phrases import without_accents

_REAL_WORD = 3.0  # Zipf frequency; a commoner word is no typing error: "launch" beside "lunch"


def spelling_groups(
    keys: Sequence[str], language: str, may_join: Callable[[str, str], bool]
) -> list[list[str]]:
    """Group phrase keys, which come commonest first, under the commonest of each group."""
    groups: list[list[str]] = []
    heads: list[str] = []
    for key in keys:
        letters = without_accents(key).replace(" ", "").removesuffix("s")
        errors = allowed_errors(key) if rarest_zipf(key, language) < _REAL_WORD else 0
        near = process.extract(letters, heads, scorer=OSA.distance, score_cutoff=errors)
        fitting = (groups[number] for _, _, number in near if may_join(groups[number][0], key))
        if group := next(fitting, None):
            group.append(key)
        else:
            groups.append([key])
            heads.append(letters)
    return groups
