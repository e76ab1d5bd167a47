"""Inflections in languages other than English: simplemma's tables, kept to the words in use."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

import wordfreq

from dstdict.languages.forms import forms_in
from dstdict.lexicon.frequency import has_frequencies, zipf
from dstdict.model.tokens import fold
from dstdict.storage.cache import cached_json, code_fingerprint

_IN_USE = 1.0  # Zipf frequency, where wordfreq ends; the tables also have forms that nobody uses
_SHORTEST_STEM = 3  # letters; with fewer, another ending makes another word: "mes" and "mas"


class Form(NamedTuple):
    spelling: str
    is_listed: bool  # simplemma gives it the same lemma: "teure" for `teuer`.
    is_regular: bool  # Only a noun's or an adjective's ending differs: "chère" for `cher`.
    is_own: bool  # The word is itself that lemma, as `buchen` is of "gebucht", and `cuenta` is not.


@cache
def word_forms(word: str, language: str) -> list[Form]:
    """List the other forms of a folded word that are in use, commonest first."""
    forms, lemmas = _tables(language)
    listed = {fold(form): form for lemma in lemmas.get(word, ()) for form in forms[lemma]}
    # wordfreq also has names and slips, so a regular form must be some word that simplemma knows.
    regular = {form for form in _with_other_endings(word, language) if form in lemmas}
    own = [lemma for lemma in lemmas.get(word, ()) if fold(lemma) == word]
    # German has both `Laden` and `laden`. A value is more often the noun, which sorts first.
    of_own = set(map(fold, forms[min(own)])) if own else set()
    keys = sorted({*listed, *regular} - {word}, key=lambda key: (-zipf(key, language), key))
    return [Form(listed.get(k, k), k in listed, k in regular, k in of_own) for k in keys]


def _with_other_endings(word: str, language: str) -> Iterator[str]:
    for endings in (paradigm.split("/") for paradigm in forms_in(language).endings):
        for stem in (word.removesuffix(ending) for ending in endings if word.endswith(ending)):
            if len(stem) >= _SHORTEST_STEM:
                yield from (stem + ending for ending in endings)


@cache
def _tables(language: str) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Return each lemma's forms as they are spelt, and each folded form's lemmas."""
    key = language, version("simplemma"), version("wordfreq"), code_fingerprint(word_forms)
    forms: dict[str, list[str]] = cached_json("word-forms", key, lambda: _forms_in_use(language))
    lemmas = defaultdict(list)
    for lemma, own in forms.items():
        for form in own:
            lemmas[fold(form)].append(lemma)
    return forms, dict(lemmas)


def _forms_in_use(language: str) -> dict[str, list[str]]:
    from simplemma.strategies.dictionaries import dictionary_factory as simplemma

    if language not in simplemma.SUPPORTED_LANGUAGES or not has_frequencies(language):
        return {}
    frequencies, least = wordfreq.get_frequency_dict(language), wordfreq.zipf_to_freq(_IN_USE)
    forms: dict[str, set[str]] = defaultdict(set)
    for form, lemma in simplemma.DefaultDictionaryFactory().get_dictionary(language).items():
        if form != lemma and form.isalpha() and frequencies.get(form.casefold(), 0) >= least:
            forms[lemma].update((lemma.lower(), form.lower()))
    return {lemma: sorted(own) for lemma, own in forms.items()}
