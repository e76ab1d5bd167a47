"""Constraints from files: one pair a line, or PPDB 2.0 as it is published."""

from pathlib import Path

from dstdict.errors import InputError
from dstdict.model.phrases import Pair
from dstdict.storage.files import read_lines, reading, tidy
from dstdict.storage.tables import body_of, loose_rows

_COLUMNS = [r"(word|term|phrase)[ _]?1?", r"(word|term|phrase)[ _]?2|synonym|antonym|opposite"]
_PPDB_LAYOUT = "LHS ||| phrase ||| paraphrase ||| features ||| alignment ||| entailment"


def read_pairs(path: Path) -> list[Pair]:
    """Two words a line. A tab, semicolon or comma between them allows phrases."""
    pairs = []
    for line, cells in body_of(loose_rows(path), _COLUMNS, 2):
        words = [cell for cell in cells if cell]
        words = words[0].split() if len(words) == 1 else words
        if len(words) == 2:
            pairs.append((words[0], words[1]))
        elif words and not words[0].startswith("#"):
            remedy = "Write one pair a line, with a tab between phrases of several words."
            raise InputError(f"expected 2 words, found {len(words)}", remedy, path, line)
    return pairs


def read_ppdb(path: Path) -> tuple[list[Pair], list[Pair]]:
    """Synonyms (Equivalence) and antonyms (Exclusion), of single tokens as in the paper."""
    found: dict[bytes, dict[Pair, None]] = {b"Equivalence": {}, b"Exclusion": {}}
    with reading(path) as file:
        for number, line in enumerate(file, 1):
            fields = [field.strip() for field in line.split(b"|||")]
            if len(fields) != 6 and any(fields):
                problem = f"expected 6 fields, found {len(fields)}"
                raise InputError(problem, f"PPDB 2.0 has: {_PPDB_LAYOUT}", path, number)
            if fields[-1] in found and b" " not in fields[1] + fields[2]:
                first, second = (field.decode(errors="replace") for field in fields[1:3])
                found[fields[-1]][first, second] = None
    return list(found[b"Equivalence"]), list(found[b"Exclusion"])


def read_words(path: Path) -> list[str]:
    """A vocabulary: one word or phrase a line, each kept once."""
    words = list(dict.fromkeys(tidy(line) for _, line in read_lines(path)))
    if not words:
        raise InputError("lists no words", "Write one word a line.", path)
    return words
