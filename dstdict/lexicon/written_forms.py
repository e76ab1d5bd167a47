"""Other ways to write the same words: spellings, spacing, accents, numbers, units, short forms."""

import re
from collections.abc import Iterator

from dstdict.languages.forms import forms_in
from dstdict.languages.words import words_in
from dstdict.lexicon.accents import accents_left_off, accents_put_back
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.numbers import clock_forms, number_forms, numbers_in, time_forms
from dstdict.lexicon.reading_aloud import two_words
from dstdict.lexicon.wordnet import WordNet
from dstdict.model.phrases import phrase_key
from dstdict.model.tokens import is_unspaced

_MAX_WORDS = 8  # A longer value is a sentence, which nobody types word for word.
_IN_USE = 2.0  # Zipf frequency; a rarer spelling is a slip, and no way to write the word
_RARER_BY = (
    1.5  # A real variant is about as common as its word. A far rarer one is a name or a slip.
)
# A short or common word may part into two words by chance, as "moderate" does into "mode rate".
_SHORTEST_COMPOUND, _SHORTEST_PART, _COMMON_WORD = 8, 4, 3.5
_A_COMMON_WORD = 4.5  # Zipf frequency; "net" is too common to stand for `.NET`, and "pdf" is not


def written_forms(key: str, language: str, wordnet: WordNet | None) -> list[str]:
    """List the forms that differ from a phrase key in one way, and mean just the same."""
    words = key.split()
    if len(words) > _MAX_WORDS:
        return []
    if times := time_forms(key) if language == "en" else clock_forms(key, language):
        return [form for form in times if form != key]
    forms = [*accents_left_off(key, language), accents_put_back(key, language)]
    for i, word in enumerate(words):
        beside = [*words[max(0, i - 1) : i], *words[i + 1 : i + 2]]
        is_part = word.isalpha() and any(w.isalpha() and numbers_in(w, language) for w in beside)
        is_part |= bool(beside) and word in words_in(language).articles
        others = [] if is_part else number_forms(word, language)  # It avoids "twenty 2".
        others += _listed_forms(words, i, language)
        others += (o for o in _regional_spellings(word, language) if _fits(o, words, i, wordnet))
        if parted := _in_two_words(word, language, wordnet):
            others.append(parted)
        forms += [" ".join([*words[:i], other, *words[i + 1 :]]) for other in others]
        if i and _is_joined(words[i - 1], word, language):
            forms.append(" ".join([*words[: i - 1], words[i - 1] + word, *words[i + 1 :]]))
    forms += _phrase_forms(words, language)
    return [form for form in dict.fromkeys(map(phrase_key, forms)) if form != key]


def _fits(other: str, words: list[str], position: int, wordnet: WordNet | None) -> bool:
    """False if the spelling has only another sense of the word: "parking metres".

    WordNet shows that: it has the compound in one spelling only, and the words' senses differ.
    """
    if not wordnet or len(words) < 2 or position < len(words) - 1:
        return True
    old, new = (word.removesuffix("s") for word in (words[-1], other))
    known, respelt = (wordnet.senses(" ".join([*words[:-1], last])) for last in (old, new))
    senses = [{sense.synset for sense in wordnet.senses(word)} for word in (old, new)]
    return bool(respelt) or not known or senses[0] <= senses[1]


def _is_joined(first: str, second: str, language: str) -> bool:
    """True if two words are also written as one: "pickup" is, and "atthe" is only a slip."""
    if first in words_in(language).articles:  # "a long" is not "along".
        return False
    is_grammar = is_function_word(first, language) and is_function_word(second, language)
    return (first + second).isalpha() and zipf(first + second, language) >= _IN_USE + is_grammar


def _listed_forms(words: list[str], position: int, language: str) -> Iterator[str]:
    word, forms = words[position], forms_in(language)
    yield from forms.interchangeable.get(word, [])
    if len(words) > 1 and word not in forms.ambiguous_short_forms:
        yield from forms.within_a_phrase.get(word, [])
    if len(words) > 1 and not position:
        yield from forms.article_forms.get(word, []) if word in words_in(language).articles else ()
    if position and words[position - 1][-1].isdigit():
        yield from forms.units.get(word, [])
    if (measure := re.fullmatch(r"([\d.,]+)([a-z]+)", word)) and measure[2] in forms.units:
        # `5g` is as often a network as a weight.
        units = [measure[2], *(forms.units[measure[2]] if len(measure[2]) > 1 else [])]
        yield from (f"{measure[1]} {unit}" for unit in units)
    if forms.has_decimal_comma and re.fullmatch(r"\d+[.,]\d\d?", word):
        yield word.translate(str.maketrans(".,", ",."))
    if word[0] == "." and zipf(word[1:], language) < _A_COMMON_WORD:
        yield word[1:]


def _in_two_words(word: str, language: str, wordnet: WordNet | None) -> str | None:
    """Part a word if it is rare and parts well, or if WordNet has it as two words."""
    if (
        len(word) < _SHORTEST_COMPOUND
        or is_unspaced(word)
        or not (parted := two_words(word, language))
    ):
        return None
    is_rare = (
        zipf(word, language) < _COMMON_WORD and min(map(len, parted.split())) >= _SHORTEST_PART
    )
    return parted if is_rare or (wordnet and wordnet.senses(parted)) else None


def _regional_spellings(word: str, language: str) -> Iterator[str]:
    """Try each pattern both ways. The result must be a word in use."""
    forms = forms_in(language)
    for before, one, another, after in forms.regional_spellings:
        for old, new in ((one, another), (another, one)):
            other = re.sub(f"({before}){old}{after}", rf"\g<1>{new}", word)
            if other == word or word in forms.look_alikes:
                continue
            if zipf(other, language) >= max(_IN_USE, zipf(word, language) - _RARER_BY):
                yield other


def _phrase_forms(words: list[str], language: str) -> Iterator[str]:
    forms = forms_in(language)
    # A single word may be another thing without its article: `La Paz`. "A" may be a letter.
    if len(words) > 2 and words[0] in words_in(language).articles - {"a", "an"}:
        yield " ".join(words[1:])
    if len(words) == 2 and words[0] in forms.currencies and words[1][0].isdigit():
        for amount in (words[1], *number_forms(words[1], language)):
            yield f"{amount} {forms.currencies[words[0]]}"
    if len(words) == 2 and words[0].isdigit() and words[1] in forms.units and len(words[1]) < 4:
        yield "".join(words)
