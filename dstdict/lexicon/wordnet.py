"""Finding WordNet, and looking words up in a cached index of it."""

import json
import os
import sqlite3
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from dstdict.lexicon.wordnet_index import make_index
from dstdict.storage.cache import cached, code_fingerprint
from dstdict.storage.files import digest


@dataclass(frozen=True)
class Synset:
    """One meaning. Numbers refer to other synsets of the same index, and are never stored."""

    number: int
    pos: str
    words: list[str]
    gloss: str = ""
    lexicographer_file: int = 0  # This is WordNet's broad subject, such as food or motion.
    is_name: bool = False
    is_offensive: bool = False
    similar: list[int] = field(default_factory=list)
    hypernyms: list[int] = field(default_factory=list)
    hyponyms: list[int] = field(default_factory=list)
    akin: list[int] = field(default_factory=list)  # verbs of one group, and "see also"
    parts: list[int] = field(default_factory=list)  # and what it is made of
    wholes: list[int] = field(default_factory=list)
    entailed: list[int] = field(default_factory=list)

    @property
    def is_change(self) -> bool:
        return self.lexicographer_file == 30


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
        key = self.fingerprint, code_fingerprint(make_index)
        index = sqlite3.connect(":memory:", check_same_thread=False)
        index.deserialize(cached("wordnet", key, lambda: make_index(self.path), bytes, bytes))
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
            self._synsets[number] = Synset(number, **json.loads(fields))
        return self._synsets[number]

    def synsets(self) -> Iterator[Synset]:
        for number, fields in self._index.execute("SELECT * FROM synsets ORDER BY number"):
            yield Synset(number, **json.loads(fields))

    def share(self, word: str, synset: int) -> float:
        return next((sense.share for sense in self.senses(word) if sense.synset == synset), 0.0)

    def words(self, with_antonyms: bool = False) -> list[str]:
        query = "SELECT word FROM words WHERE has_antonym >= ? ORDER BY word"
        return [word for (word,) in self._index.execute(query, [with_antonyms])]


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
