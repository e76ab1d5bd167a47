"""Reading WordNet through nltk, once, into an SQLite index."""

import io
import json
import sqlite3
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

from dstdict.errors import InputError
from dstdict.progress import track

HOW_TO_GET = "Run `python -m nltk.downloader wordnet`, or install Debian's wordnet-base."
_SYNSET_COUNT = 117_659
_LEXICOGRAPHER_FILES = 45
_OFFENSIVE_USAGES = ("ethnic_slur.n.01", "obscenity.n.02", "disparagement.n.01")


def _nltk_reader(path: Path) -> Any:
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class EnglishReader(WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> Any:
            if file == "lexnames":  # Debian's copy lacks this list, and we use none of its names
                return io.StringIO("".join(f"{i} - 0\n" for i in range(_LEXICOGRAPHER_FILES)))
            return super().open(file)

        def map_wn(self, version: str = "") -> None:
            """Only other languages need the mapping between versions."""

    # nltk opens only what lies on its search path.
    nltk.data.path.append(str(path if path.is_dir() else path.parent))
    root = str(path) if path.is_dir() else nltk.data.ZipFilePathPointer(str(path), "wordnet/")
    with warnings.catch_warnings(action="ignore"):
        return EnglishReader(root, None)


def make_index(path: Path) -> bytes:
    from zipfile import BadZipFile

    from nltk.corpus.reader.wordnet import WordNetError

    try:
        synsets, words = _extract(_nltk_reader(path))
    except (OSError, ValueError, BadZipFile, WordNetError) as error:
        raise InputError(f"is not a whole WordNet ({error})", HOW_TO_GET, path) from error
    index = sqlite3.connect(":memory:")
    index.execute("CREATE TABLE synsets (number INTEGER PRIMARY KEY, fields TEXT)")
    index.execute("CREATE TABLE words (word TEXT PRIMARY KEY, senses TEXT) WITHOUT ROWID")
    index.executemany("INSERT INTO synsets VALUES (?, ?)", enumerate(map(_lean_json, synsets)))
    index.executemany("INSERT INTO words VALUES (?, ?)", ((w, json.dumps(words[w])) for w in words))
    index.commit()
    return index.serialize()


def _lean_json(fields: dict[str, Any]) -> str:
    """Most of a synset's lists are empty, and the index is read whole."""
    return json.dumps({name: field for name, field in fields.items() if field})


def _spelling(lemma: Any) -> str:
    return str(lemma.name()).replace("_", " ").lower()


def _extract(reader: Any) -> tuple[list[dict[str, Any]], dict[str, list[list[Any]]]]:
    """The fields of every `Synset`, and of every word's `Sense`s."""
    with reader.open("cntlist.rev") as file:
        # A key's last two fields are spelt inconsistently in this file, and are not needed.
        counts = {
            key.rsplit(":", 2)[0]: int(n) for key, _, n in map(str.split, file.read().splitlines())
        }
    listed = list(track(reader.all_synsets(), "Reading WordNet, once", _SYNSET_COUNT))
    numbers = {synset.name(): number for number, synset in enumerate(listed)}

    def numbered(related: list[Any]) -> list[int]:
        return sorted(numbers[synset.name()] for synset in related)

    def spelt(related: list[Any]) -> list[str]:
        return sorted(set(map(_spelling, related)))

    synsets: list[dict[str, Any]] = []
    words: dict[str, list[list[Any]]] = defaultdict(list)
    for number, synset in enumerate(track(listed, "Indexing WordNet, once")):
        lemmas = {_spelling(lemma): lemma for lemma in synset.lemmas()}
        pos = synset.pos().replace("s", "a")
        synsets.append({
            "pos": pos,
            "gloss": synset.definition(),
            "words": list(lemmas),
            "is_name": bool(synset.instance_hypernyms()),
            "is_offensive": any(u.name() in _OFFENSIVE_USAGES for u in synset.usage_domains()),
            "similar": numbered(synset.similar_tos()),
            "hypernyms": numbered(synset.hypernyms() + synset.instance_hypernyms()),
            "hyponyms": numbered(synset.hyponyms()),
            "akin": numbered(synset.verb_groups() + synset.also_sees()),
            "parts": numbered(synset.part_meronyms() + synset.substance_meronyms()),
            "wholes": numbered(synset.part_holonyms() + synset.substance_holonyms()),
            "entailed": numbered(synset.entailments() + synset.causes()),
        })  # fmt: skip
        for word, lemma in lemmas.items():
            offsets = reader._lemma_pos_offset_map[lemma.name().lower()].get(pos, [])
            rank = offsets.index(synset.offset()) if synset.offset() in offsets else len(offsets)
            weight = counts.get(lemma.key().rsplit(":", 2)[0], 0) + 1 / (rank + 1)
            related = lemma.antonyms(), lemma.pertainyms(), lemma.derivationally_related_forms()
            words[word].append([number, weight, *map(spelt, related)])
    for senses in words.values():
        total = sum(sense[1] for sense in senses)
        for sense in senses:
            sense[1] = round(sense[1] / total, 3)
        senses.sort(key=lambda sense: -sense[1])
    return synsets, words
