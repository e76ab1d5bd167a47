"""Counts of words and of pairs of words, from Google Books' files or from plain counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.errors import InputError
from dstdict.progress import track
from dstdict.storage.bundles import cached_arrays
from dstdict.storage.cache import code_fingerprint
from dstdict.storage.files import digest, dump_lines
from dstdict.vectors.neighbours import pair_codes
from dstdict.vectors.space import Rows

_MOST_DIGITS = 18
_LAYOUT = "Write one or two words and a count, or Google Books' `ngram, year, matches, volumes`."


@dataclass(frozen=True)
class Counts:
    """Summed over years, letter cases, the forms of a root, and both orders of a pair."""

    words: NDArray[np.float32]
    pair_codes: NDArray[np.intp]
    pairs: NDArray[np.float32]

    def of_pairs(self, pairs: Rows) -> NDArray[np.float32]:
        """NaN for a pair that is not listed."""
        codes = pair_codes(pairs)
        places = np.searchsorted(self.pair_codes, codes).clip(max=len(self.pairs) - 1)
        return np.where(self.pair_codes[places] == codes, self.pairs[places], np.float32("nan"))


def read_counts(paths: Sequence[Path], terms: Terms) -> Counts:
    key = digest(*paths), terms.fingerprint, code_fingerprint(_index)
    return Counts(**cached_arrays("ngrams", key, lambda: vars(_index(paths, terms))))


def _index(paths: Sequence[Path], terms: Terms) -> Counts:
    row_of = lru_cache(2**20)(terms.row)
    words = np.zeros(len(terms))
    pairs: Counter[tuple[int, int]] = Counter()
    for ngram, count in track(_ngrams(paths), "Counting n-grams, once"):
        rows = sorted(map(row_of, ngram))
        if len(rows) == 1 and rows[0] != UNKNOWN:
            words[rows[0]] += count
        elif len(rows) == 2 and rows[0] != UNKNOWN:
            pairs[rows[0], rows[1]] += count
    if not pairs:
        raise InputError("counts no pairs of known words", "Name 2-grams too.", paths[0])
    listed = sorted(pairs)
    counts = np.array([pairs[pair] for pair in listed], np.float32)
    return Counts(words.astype(np.float32), pair_codes(np.array(listed)), counts)


def _ngrams(paths: Sequence[Path]) -> Iterator[tuple[list[str], int]]:
    for path, number, line in dump_lines(paths):
        fields = line.split("\t")
        if len(fields) == 4 and fields[1].isdecimal():
            if "_" in fields[0]:  # `frog_NOUN` is counted under `frog` as well
                continue
            ngram, count = fields[0].split(), fields[2]
        else:
            *ngram, count = line.split()
        if not ngram or not count.isdecimal() or len(count) > _MOST_DIGITS:
            raise InputError("is not a count", _LAYOUT, path, number)
        yield ngram, int(count)
