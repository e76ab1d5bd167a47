"""The errors that a caller can act on. The command line prints them and exits with 2."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from os import PathLike


class DstdictError(Exception):
    """Says what is wrong, where, and what to do: `file, place: problem. Remedy.`"""

    def __init__(
        self,
        problem: str,
        remedy: str = "",
        path: str | PathLike[str] | None = None,
        place: int | str | None = None,
    ) -> None:
        super().__init__(problem, remedy, path, place)
        self.problem, self.remedy, self.path, self.place = problem, remedy, path, place

    def __str__(self) -> str:
        place = f"line {self.place}" if isinstance(self.place, int) else self.place
        where = ", ".join(str(part) for part in (self.path, place) if part)
        return f"{where}{': ' if where else ''}{self.problem}. {self.remedy}".strip()


class InputError(DstdictError):
    """A file, setting or argument cannot be used as it is."""


class MissingResourceError(DstdictError):
    """A model, corpus or optional package is not on this machine."""


def suggest(unknown: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not among `known`."""
    by_folded = {name.casefold(): name for name in known}
    if qualified := [n for key, n in by_folded.items() if key.endswith(f".{unknown.casefold()}")]:
        return f"Choose from: {some_of(qualified)}."
    if nearest := get_close_matches(unknown.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    names = list(by_folded.values())
    return f"Choose from: {', '.join(names[:20])}{', ...' if len(names) > 20 else '.'}"


def some_of(names: Sequence[str]) -> str:
    """The start of a list, for a warning."""
    return ", ".join(names[:5]) + f" and {len(names) - 5:,} more" * (len(names) > 5)


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def missing_extra(purpose: str, extra: str, lead: str = "Run") -> MissingResourceError:
    return MissingResourceError(
        f"{purpose} needs the '{extra}' extra",
        f'{lead}: pip install "dstdict[{extra}]"',
    )
