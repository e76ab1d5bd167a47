"""English inflections that really occur: lemminflect's tables, kept to words in common use."""

from collections import defaultdict
from functools import cache

from dstdict.lexicon.frequency import frequent_words
from dstdict.storage.cache import cached_json, code_fingerprint

_WORDS = 80_000
_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@cache
def _lemma_table() -> dict[str, list[list[str]]]:
    def make() -> dict[str, list[list[str]]]:
        from lemminflect import getAllLemmas

        return {
            word: [
                [lemma, _PARTS_OF_SPEECH[pos]]
                for pos, lemmas in sorted(found.items())
                for lemma in lemmas
                if pos in _PARTS_OF_SPEECH
            ]
            for word in frequent_words("en", _WORDS)
            if (found := getAllLemmas(word))
        }

    key = code_fingerprint(lemmas, frequent_words)
    table: dict[str, list[list[str]]] = cached_json("lemmas", key, make)
    return table


@cache
def _form_table() -> dict[tuple[str, str], list[str]]:
    forms = defaultdict(list)
    for word, found in _lemma_table().items():
        for lemma, pos in found:
            if lemma != word:
                forms[lemma, pos].append(word)
    return dict(forms)


def lemmas(word: str) -> list[tuple[str, str]]:
    """Each `(lemma, part of speech)` that `word` can be a form of, itself included."""
    return [(lemma, pos) for lemma, pos in _lemma_table().get(word, [])]


def inflected_forms(lemma: str, pos: str) -> list[str]:
    """Most frequent first. `pos` is WordNet's n, v, a or r."""
    return _form_table().get((lemma, pos), [])


def other_numbers(noun: str) -> list[str]:
    """A singular's plural, or a plural's singular. The regular ones stand in for unlisted words."""
    if found := lemmas(noun):
        singulars = [lemma for lemma, pos in found if pos == "n"]
        forms = [form for lemma in singulars for form in (lemma, *inflected_forms(lemma, "n"))]
        return [form for form in dict.fromkeys(forms) if form != noun]
    if len(noun) < 4 or not noun.isalpha():
        return []
    return [noun[:-1] if noun.endswith("s") else f"{noun}s"]
