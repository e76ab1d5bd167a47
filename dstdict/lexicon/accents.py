"""Words that are typed without their accents: "credito" for `crédito`, "gruen" for `grün`."""

from functools import cache

from dstdict.languages.forms import forms_in
from dstdict.lexicon.frequency import frequent_words, zipf
from dstdict.model.phrases import without_accents

# A plain spelling is a word of its own if it is in use, and nearly as common as the accented one.
_IN_USE, _RARER_BY = 3.0, 0.5  # Zipf frequencies
_WORDS = 50_000


def accents_left_off(key: str, language: str) -> list[str]:
    """List a key's plain spellings, but none that is another word, as "sucre" is for `sucré`."""
    is_one_word = " " not in key and forms_in(language).accents_matter
    plain = _plain_spellings(key, language)
    return [form for form in plain if not (is_one_word and _is_own_word(form, key, language))]


def accents_put_back(key: str, language: str) -> str:
    """Spell a key properly, as `tarjeta_credito` is "tarjeta crédito"."""
    if not forms_in(language).accents_matter:
        return key
    return " ".join(_accented(language).get(word, word) for word in key.split())


def _plain_spellings(key: str, language: str) -> list[str]:
    replaced = key.translate(str.maketrans(dict(forms_in(language).plain_letters)))
    forms = dict.fromkeys(map(without_accents, (key, replaced)))
    return [form for form in forms if form != key]


def _is_own_word(plain: str, accented: str, language: str) -> bool:
    return zipf(plain, language) >= max(_IN_USE, zipf(accented, language) - _RARER_BY)


@cache
def _accented(language: str) -> dict[str, str]:
    from wordfreq import get_frequency_dict

    frequency, accented = get_frequency_dict(language), dict[str, str]()
    for word in frequent_words(language, _WORDS):
        for plain in () if word.isascii() else _plain_spellings(word, language):
            if frequency.get(plain, 0) < frequency[word] / 10**_RARER_BY:
                accented.setdefault(plain, word)
    return accented
