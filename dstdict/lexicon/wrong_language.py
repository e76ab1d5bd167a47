"""Noticing that an ontology's values are not in the language that it is built for."""

import logging
from collections.abc import Sequence

import wordfreq

from dstdict.lexicon.spoken_slots import SpokenSlot

log = logging.getLogger(__name__)

_FEWEST_WORDS, _MOST_WORDS = 3, 500
_FAR_COMMONER = 10  # A word belongs to a language where it is this many times as common.
_RAREST = 1e-6  # The small word lists end here.
_PLAINLY = 0.6  # This share of the words must belong to one other language.


def warn_of_wrong_language(slots: Sequence[SpokenSlot], language: str) -> None:
    if other := likelier_language(slots, language):
        log.warning(
            "The values look like '%s', but `language` is '%s', so few good phrases will be found."
            " Set `language: %s` in the ontology, or give --language %s.",
            *(other, language, other, other),
        )


def likelier_language(slots: Sequence[SpokenSlot], language: str) -> str | None:
    """Names are left out, since an English bot may well list Italian towns."""
    values = (value for slot in slots if slot.kind == "categorical" for value in slot.values)
    said = (word for value in values for word in value.words.split() if word.isalpha())
    # A word of three letters is too often a code, such as `CZK`.
    words = [w for w in dict.fromkeys(said) if len(w) > 3 or not w.isascii()][:_MOST_WORDS]
    known = wordfreq.available_languages("small")
    if len(words) < _FEWEST_WORDS or language not in known:
        return None
    own = _frequencies(words, language)

    def gains(other: str) -> list[float]:
        pairs = zip(_frequencies(words, other), own, strict=True)
        return [there / here for there, here in pairs if there >= _FAR_COMMONER * here]

    # Loading every list takes a second, so they are asked only if many words are not everyday ones.
    # Every language's list has many English words, so that one is always asked.
    is_doubtful = sum(here < _FAR_COMMONER * _RAREST for here in own) >= len(words) / 2
    found = {other: gains(other) for other in (sorted(known) if is_doubtful else ["en"])}
    best = max(found, key=lambda other: (len(found[other]), sum(found[other])))
    # A word that neither list has, such as a long compound, speaks for neither language.
    pairs = zip(_frequencies(words, best), own, strict=True)
    listed = sum(max(pair) >= _RAREST for pair in pairs)
    return best if len(found[best]) >= max(_FEWEST_WORDS, _PLAINLY * listed) else None


def _frequencies(words: Sequence[str], language: str) -> list[float]:
    """A word that the list lacks counts as ten times rarer than its last."""
    listed = wordfreq.get_frequency_dict(language, "small")
    return [listed.get(word, _RAREST / _FAR_COMMONER) for word in words]
