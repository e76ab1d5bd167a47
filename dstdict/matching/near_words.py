"""The words of a list that are within a few typing errors of a given word.

It fills in the usual table of edit distances, but for all the words at once. Each cell is a set of
words, held as the bits of one integer, so one `&` or `|` does the work of a loop over the list.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

Words = int  # a set, in which bit n stands for word n


class NearWords:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words, key=len)
        # A word's end counts as one more letter, the empty one.
        numbers: dict[tuple[str, int], list[int]] = defaultdict(list)
        for number, word in enumerate(self._words):
            for place, letter in enumerate((*word, ""), 1):
                numbers[letter, place].append(number)
        self._having: dict[str, dict[int, Words]] = defaultdict(dict)
        for (letter, place), found in numbers.items():
            self._having[letter][place] = _as_bits(found)

    def within(self, typed: str, most: int) -> Iterator[tuple[str, int]]:
        """Yield each word with at most `most` errors, and their number: nearest, then shortest.

        An error adds, drops or changes a letter, or swaps two neighbours.
        """
        ends, nearer = self._having.get("", {}), 0
        for errors, cells in enumerate(self._last_row(typed, most)):
            found = 0
            for length, words in cells.items():
                found |= words & ends.get(length + 1, 0)
            for number in _numbers_in(found ^ nearer):
                yield self._words[number], errors
            nearer = found

    def _last_row(self, typed: str, most: int) -> list[dict[int, Words]]:
        """In row i, `row[e][j]` has the words whose first j letters are within e of `typed[:i]`."""
        everything = (1 << len(self._words)) - 1
        row = [dict.fromkeys(range(errors + 1), everything) for errors in range(most + 1)]
        above: list[dict[int, Words]] = [{}] * len(row)
        having: dict[int, Words] = {}
        for i, letter in enumerate(typed, 1):
            two_above, above, row = above, row, []
            having_last, having = having, self._having.get(letter, {})
            for errors in range(most + 1):
                cells, fewer = {}, errors - 1
                for j in range(max(0, i - errors), i + errors + 1):
                    words = above[errors].get(j - 1, 0) & having.get(j, 0)
                    if errors:
                        changed, added = above[fewer].get(j - 1, 0), above[fewer].get(j, 0)
                        dropped = row[fewer].get(j - 1, 0)
                        swapped = two_above[fewer].get(j - 2, 0)
                        swapped = swapped and swapped & having.get(j - 1, 0) & having_last.get(j, 0)
                        for more in (changed, added, dropped, swapped):
                            if more:  # Even `| 0` would copy the whole set.
                                words |= more
                    if words:
                        cells[j] = words
                row.append(cells)
            if not row[-1]:
                break
        return row


def _as_bits(numbers: list[int]) -> Words:
    bits = bytearray(numbers[-1] // 8 + 1)
    for number in numbers:
        bits[number // 8] |= 1 << number % 8
    return int.from_bytes(bits, "little")


def _numbers_in(words: Words) -> Iterator[int]:
    while words:
        lowest = words & -words
        yield lowest.bit_length() - 1
        words ^= lowest
