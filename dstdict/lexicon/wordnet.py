"""WordNet, read once through nltk into a cached index that later opens in an instant."""

import io
import json
import os
import sqlite3
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from dstdict.cache import cached, code_fingerprint
from dstdict.errors import InputError
from dstdict.files import digest
from dstdict.progress import track

HOW_TO_GET = "Run `python -m nltk.downloader wordnet`, or install Debian's wordnet-base."
_SYNSET_COUNT = 117_659
_LEXICOGRAPHER_FILES = 45
_OFFENSIVE_USAGES = ("ethnic_slur.n.01", "obscenity.n.02", "disparagement.n.01")


@dataclass(frozen=True)
class Synset:
    """One meaning. Numbers refer to other synsets of the same index, and are never stored."""

    number: int
    pos: str
    gloss: str
    words: list[str]
    is_name: bool
    is_offensive: bool
    similar: list[int]
    hypernyms: list[int]
    hyponyms: list[int]
    akin: list[int]  # verbs of one group, and "see also"
    parts: list[int]  # and what it is made of
    wholes: list[int]
    entailed: list[int]


@dataclass(frozen=True)
class Sense:
    """A word in one meaning. `share` estimates how much of the word's use that meaning has."""

    word: str
    synset: int
    share: float
    antonyms: list[str]
    pertainyms: list[str]
    derivations: list[str]


class WordNet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._senses: dict[str, list[Sense]] = {}
        self._synsets: dict[int, Synset] = {}

    @cached_property
    def fingerprint(self) -> str:
        return digest(*sorted(self.path.glob("data.*")) if self.path.is_dir() else [self.path])

    @cached_property
    def _index(self) -> sqlite3.Connection:
        key = self.fingerprint, code_fingerprint("lexicon/wordnet.py")
        index = sqlite3.connect(":memory:", check_same_thread=False)
        index.deserialize(cached("wordnet", key, lambda: _make_index(self.path), bytes, bytes))
        return index

    def senses(self, word: str) -> list[Sense]:
        """A lower-case word's or phrase's senses, commonest first."""
        if word not in self._senses:
            row = self._index.execute("SELECT senses FROM words WHERE word = ?", [word]).fetchone()
            self._senses[word] = [Sense(word, *s) for s in json.loads(row[0])] if row else []
        return self._senses[word]

    def synset(self, number: int) -> Synset:
        if number not in self._synsets:
            query = "SELECT fields FROM synsets WHERE number = ?"
            (fields,) = self._index.execute(query, [number]).fetchone()
            self._synsets[number] = Synset(number, *json.loads(fields))
        return self._synsets[number]

    def share(self, word: str, synset: int) -> float:
        return next((sense.share for sense in self.senses(word) if sense.synset == synset), 0.0)

    def words(self) -> list[str]:
        return [word for (word,) in self._index.execute("SELECT word FROM words ORDER BY word")]


def find_wordnet() -> WordNet | None:
    """Look where nltk or the system keeps it, or only in DSTDICT_WORDNET if that is set."""
    return _find(os.environ.get("DSTDICT_WORDNET"))


@cache
def _find(chosen: str | None) -> WordNet | None:
    for place in [Path(chosen)] if chosen else _usual_places():
        if os.path.isfile(place / "data.noun") or (
            place.suffix == ".zip" and os.path.isfile(place)
        ):
            return WordNet(place.resolve())
    return None


def _usual_places() -> Iterator[Path]:
    # nltk's own search path, repeated here because importing nltk takes over a second.
    roots = [*filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))]
    homes = ["~", os.environ.get("APPDATA", "~"), sys.prefix, f"{sys.prefix}/share"]
    homes += [f"{sys.prefix}/lib", "/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    for root in [*roots, *(f"{home}/nltk_data" for home in homes)]:
        yield Path(os.path.expanduser(root), "corpora", "wordnet")
        yield Path(os.path.expanduser(root), "corpora", "wordnet.zip")
    yield Path("/usr/share/wordnet")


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


def _make_index(path: Path) -> bytes:
    from zipfile import BadZipFile

    from nltk.corpus.reader.wordnet import WordNetError

    try:
        synsets, words = _extract(_nltk_reader(path))
    except (OSError, ValueError, BadZipFile, WordNetError) as error:
        raise InputError(f"is not a whole WordNet ({error})", HOW_TO_GET, path) from error
    index = sqlite3.connect(":memory:")
    index.execute("CREATE TABLE synsets (number INTEGER PRIMARY KEY, fields TEXT)")
    index.execute("CREATE TABLE words (word TEXT PRIMARY KEY, senses TEXT) WITHOUT ROWID")
    index.executemany("INSERT INTO synsets VALUES (?, ?)", enumerate(map(json.dumps, synsets)))
    index.executemany("INSERT INTO words VALUES (?, ?)", ((w, json.dumps(words[w])) for w in words))
    index.commit()
    return index.serialize()


def _spelling(lemma: Any) -> str:
    return str(lemma.name()).replace("_", " ").lower()


def _extract(reader: Any) -> tuple[list[list[Any]], dict[str, list[list[Any]]]]:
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

    synsets: list[list[Any]] = []
    words: dict[str, list[list[Any]]] = defaultdict(list)
    for number, synset in enumerate(track(listed, "Indexing WordNet, once")):
        lemmas = {_spelling(lemma): lemma for lemma in synset.lemmas()}
        pos = synset.pos().replace("s", "a")
        synsets.append([
            pos,
            synset.definition(),
            list(lemmas),
            bool(synset.instance_hypernyms()),
            any(usage.name() in _OFFENSIVE_USAGES for usage in synset.usage_domains()),
            numbered(synset.similar_tos()),
            numbered(synset.hypernyms() + synset.instance_hypernyms()),
            numbered(synset.hyponyms()),
            numbered(synset.verb_groups() + synset.also_sees()),
            numbered(synset.part_meronyms() + synset.substance_meronyms()),
            numbered(synset.part_holonyms() + synset.substance_holonyms()),
            numbered(synset.entailments() + synset.causes()),
        ])  # fmt: skip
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
