"""Reading WordNet's own files, once, into an SQLite index. `man wndb` describes them.

nltk can read them too, but takes twice as long, and a first build waits for this.
"""

import json
import sqlite3
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dstdict.errors import InputError
from dstdict.progress import track

HOW_TO_GET = "Run `python -m nltk.downloader wordnet`, or install Debian's wordnet-base."
_FILES = {"a": "adj", "r": "adv", "n": "noun", "v": "verb"}
_KINDS_IN_KEYS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}  # `s` is an adjective's satellite.
_OFFENSIVE_USAGES = (("ethnic slur", 0), ("obscenity", 1), ("disparagement", 0))  # noun senses
_SYNSET_POINTERS = {
    "&": "similar",
    **dict.fromkeys(["@", "@i"], "hypernyms"),
    "~": "hyponyms",
    **dict.fromkeys(["$", "^"], "akin"),
    **dict.fromkeys(["%p", "%s"], "parts"),
    **dict.fromkeys(["#p", "#s"], "wholes"),
    **dict.fromkeys(["*", ">"], "entailed"),
}
_WORD_POINTERS = "!", "\\", "+"  # antonyms, pertainyms and derivations

Address = tuple[str, str]
"""A synset's part of speech, and its offset in that part's file."""


class _Line(NamedTuple):
    """One synset, as its line has it."""

    kind: str
    lexicographer_file: int
    words: list[str]
    lexical_ids: list[str]
    pointers: list[str]  # Each has four fields: a symbol, an offset, a kind, and the two words.
    gloss: str


def make_index(path: Path) -> bytes:
    try:
        synsets, words = _extract(path)
    except (OSError, LookupError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"is not a complete WordNet ({error})", HOW_TO_GET, path) from error
    index = sqlite3.connect(":memory:")
    index.execute("CREATE TABLE synsets (number INTEGER PRIMARY KEY, fields TEXT)")
    index.execute("CREATE TABLE words (word PRIMARY KEY, has_antonym, senses) WITHOUT ROWID")
    index.executemany("INSERT INTO synsets VALUES (?, ?)", enumerate(map(json.dumps, synsets)))
    rows = ((w, any(s[2] for s in words[w]), json.dumps(words[w])) for w in sorted(words))
    index.executemany("INSERT INTO words VALUES (?, ?, ?)", rows)
    index.commit()
    return index.serialize()


def _lines(path: Path, name: str) -> Iterator[str]:
    folder = path if path.is_dir() else zipfile.Path(path, "wordnet/")
    lines = (folder / name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))  # The licence is indented.


def _parsed(line: str) -> _Line:
    head, _, gloss = line.partition("|")
    _, file, kind, count, *fields = head.split()
    end = 2 * int(count, 16)
    # An adjective may have its place marked: "galore(ip)".
    words = [word.partition("(")[0].replace("_", " ").lower() for word in fields[:end:2]]
    pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    definition = "".join(gloss.split('"')[::2]).strip().strip("; ")  # Quotes hold examples.
    return _Line(kind, int(file), words, fields[1:end:2], pointers, definition)


def _extract(path: Path) -> tuple[list[dict[str, Any]], dict[str, list[list[Any]]]]:
    """Return the fields of every `Synset`, and of every word's `Sense`s."""
    lines = {
        (pos, line[:8]): _parsed(line)
        for pos in _FILES
        for line in _lines(path, f"data.{_FILES[pos]}")
    }
    offsets = {
        (pos, fields[0].replace("_", " ")): fields[-int(fields[2]) :]
        for pos in _FILES
        for fields in map(str.split, _lines(path, f"index.{_FILES[pos]}"))
    }
    # A key's last two fields are spelt inconsistently in this file, and are not needed.
    counts = {
        key.rsplit(":", 2)[0].replace("_", " "): int(count)
        for key, _, count in map(str.split, _lines(path, "cntlist.rev"))
    }
    numbers = {address: number for number, address in enumerate(lines)}
    offensive = {("n", offsets["n", word][rank]) for word, rank in _OFFENSIVE_USAGES}
    synsets, words = list[dict[str, Any]](), defaultdict[str, list[list[Any]]](list)
    for (pos, offset), line in track(lines.items(), "Reading WordNet, once"):
        fields: dict[str, Any] = {"pos": pos, "words": list(dict.fromkeys(line.words))}
        fields |= {"gloss": line.gloss, "lexicographer_file": line.lexicographer_file}
        related = defaultdict[tuple[str, str], set[str]](set)
        for symbol, target, source_word, target_word in _pointers(line):
            if source_word:
                word = lines[target].words[target_word - 1]
                related[line.words[source_word - 1], symbol].add(word)
            elif name := _SYNSET_POINTERS.get(symbol):
                fields[name] = sorted([*fields.get(name, ()), numbers[target]])
            if symbol == "@i":
                fields["is_name"] = True
            if symbol == ";u" and target in offensive and not source_word:
                fields["is_offensive"] = True
        for word, lexical_id in dict(zip(line.words, line.lexical_ids, strict=True)).items():
            own = offsets.get((pos, word), [])
            rank = own.index(offset) if offset in own else len(own)
            kind = _KINDS_IN_KEYS[line.kind]
            key = f"{word}%{kind}:{line.lexicographer_file:02}:{int(lexical_id, 16):02}"
            others = (sorted(related.get((word, symbol), ())) for symbol in _WORD_POINTERS)
            words[word].append([len(synsets), counts.get(key, 0) + 1 / (rank + 1), *others])
        synsets.append(fields)
    for senses in words.values():
        total = sum(sense[1] for sense in senses)
        for sense in senses:
            sense[1] = round(sense[1] / total, 3)
        senses.sort(key=lambda sense: -sense[1])
    return synsets, words


def _pointers(line: _Line) -> Iterator[tuple[str, Address, int, int]]:
    """A pointer joins two words, numbered from 1 in their synsets, or with 0 the whole synsets."""
    for symbol, offset, kind, ends in zip(*[iter(line.pointers)] * 4, strict=True):
        yield symbol, (kind.replace("s", "a"), offset), *divmod(int(ends, 16), 256)
