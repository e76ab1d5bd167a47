"""Reading a language's folder."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from tomllib import loads
from typing import Any, TypeVar, get_type_hints

from dstdict.model.phrases import phrase_key

T = TypeVar("T")

Keys = frozenset[str]
"""Phrase keys. A file gives the phrases with commas between them."""
Spellings = tuple[str, ...]
"""The same, but kept in their order and as they are spelt."""
Groups = Mapping[str, list[str]]
"""Each word's key, with the other words of its group. A file gives `grey=gray, tyre=tire`."""
Table = Mapping[str, str]

_ROOT = Path(__file__).parent


def _spellings(text: str) -> Spellings:
    return tuple(filter(None, (" ".join(part.split()) for part in text.split(","))))


def _groups(text: str) -> Groups:
    groups = [group.split("=") for group in _spellings(text)]
    others: dict[str, list[str]] = defaultdict(list)
    for group in groups:
        for word in group:
            others[phrase_key(word)] += [other for other in group if other != word]
    return dict(others)


_READERS: dict[object, Callable[[Any], object]] = {
    Keys: lambda text: frozenset(map(phrase_key, _spellings(text))),
    Spellings: _spellings,
    Groups: _groups,
}


def read(record: type[T], language: str, name: str) -> T:
    """Fill a dataclass from a file. What the file or the language lacks keeps its default."""
    path = _ROOT / language / f"{name}.toml"
    given = loads(path.read_text("utf-8")) if path.exists() else {}
    kinds = get_type_hints(record)
    lists = {key: "" for key, kind in kinds.items() if kind in _READERS} | given
    return record(
        **{k: _READERS[kinds[k]](v) if kinds[k] in _READERS else v for k, v in lists.items()}
    )


def phrasebook_files(language: str) -> list[Path]:
    return sorted((_ROOT / language / "phrasebook").glob("*.txt"))


def known_languages() -> list[str]:
    """List the codes that have a folder."""
    return sorted({path.parent.name for path in _ROOT.glob("*/*.toml")})
