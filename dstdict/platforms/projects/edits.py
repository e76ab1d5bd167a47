"""The edits that are planned for one file, and the bytes that they give."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dstdict.errors import InputError
from dstdict.platforms.projects.amending import Amendment, amending
from dstdict.platforms.projects.removing import removing
from dstdict.platforms.projects.spans import Spans
from dstdict.platforms.projects.splicing import Splice, Splicer, spliced
from dstdict.storage.decoding import Decoded
from dstdict.storage.parsing import Location

Steps = Callable[[Location], Sequence[str | int]]
"""Gives the keys of the mapping at a location, or the places of the list there."""


@dataclass
class Edits:
    """Edits to the parts of a JSON or YAML document. They are all made at once, at the end."""

    replacements: dict[Location, Any] = field(default_factory=dict)
    amendments: dict[Location, Amendment] = field(default_factory=dict)
    additions: dict[Location, Any] = field(default_factory=dict)
    removals: dict[Location, set[str | int]] = field(default_factory=dict)
    kept_when_empty: set[Location] = field(default_factory=set)  # Other lists then lose their key.

    def __bool__(self) -> bool:
        return bool(self.replacements or self.amendments or self.additions or self.removals)

    def splices(self, text: str, spans: Spans, steps_at: Steps) -> Iterator[Splice]:
        for location, gone in self._with_emptied_lists(steps_at).items():
            yield from removing(text, spans, location, steps_at(location), gone)
        splicer = Splicer(text, spans)
        yield from (splicer.replacing(*edit) for edit in self.replacements.items())
        yield from (amending(text, spans, *edit) for edit in self.amendments.items())
        # Where two collections end together, the inner one's items come first.
        for location in sorted(self.additions, key=len, reverse=True):
            last = steps[-1] if (steps := steps_at(location)) else None
            yield splicer.adding(location, last, self.additions[location])

    def _with_emptied_lists(self, steps_at: Steps) -> dict[Location, set[str | int]]:
        removals: dict[Location, set[str | int]] = {}
        for location, gone in self.removals.items():
            if len(gone) == len(steps_at(location)) and location not in self.kept_when_empty:
                removals.setdefault(location[:-1], set()).add(location[-1])
            else:
                removals[location] = gone
        return removals


def spliced_as_saved(saved: Decoded, splices: Sequence[Splice], path: Path) -> bytes:
    """Apply splices that count each line end as `\\n`, and keep the file's own form."""
    pairs = [found.start() - n for n, found in enumerate(re.finditer("\r\n", saved.text))]
    newline = found[0] if (found := re.search("\r\n?|\n", saved.text)) else "\n"

    def as_saved(index: int) -> int:
        return index + bisect_left(pairs, index)

    moved = [Splice(as_saved(a), as_saved(b), new.replace("\n", newline)) for a, b, new in splices]
    try:
        return saved.byte_order_mark + spliced(saved.text, moved).encode(saved.encoding)
    except UnicodeEncodeError as error:
        problem = f"is saved as {saved.encoding}, which has no {error.object[error.start]!r}"
        remedy = "Nothing was written. Save it as UTF-8, or name its encoding with --encoding."
        raise InputError(problem, remedy, path) from error
