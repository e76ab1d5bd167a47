"""English inflections that really occur: lemminflect's tables, kept to words in common use."""

import gzip
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from dstdict.lexicon.frequency import frequent_words
from dstdict.storage.cache import cached_json, code_fingerprint

_WORDS = 80_000
_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@cache
def _lemma_table() -> dict[str, list[list[str]]]:
    key = code_fingerprint(lemmas, frequent_words)
    table: dict[str, list[list[str]]] = cached_json("lemmas", key, _read_lemmas)
    return table


def _read_lemmas() -> dict[str, list[list[str]]]:
    """Read lemminflect's files. Importing it would load spaCy and torch wherever they are there."""
    folder = Path(str(distribution("lemminflect").locate_file("lemminflect/resources")))
    lines = gzip.decompress((folder / "lemma_lu.csv.gz").read_bytes()).decode().splitlines()
    lines += (folder / "lemma_overrides.csv").read_text("utf-8").splitlines()
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for word, pos, spellings in (line.split(",") for line in lines if line[:1].isalpha()):
        if pos.upper() in _PARTS_OF_SPEECH:
            found[word][pos.upper()] = spellings.lower()
    return {
        word: [
            [lemma, _PARTS_OF_SPEECH[pos]]
            for pos, spellings in sorted(found[word].items())
            for lemma in spellings.split("/")
        ]
        for word in frequent_words("en", _WORDS)
        if word in found
    }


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
