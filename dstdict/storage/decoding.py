"""Turning a user's bytes into text. Unicode is recognised, and any other encoding must be named."""

import codecs
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from dstdict.errors import InputError

log = logging.getLogger(__name__)

_UNICODE = ("utf_8", "utf_16")
_ASSUMED = "cp1252"
_MARKS = {
    codecs.BOM_UTF8: "utf_8",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}
_named: ContextVar[str | None] = ContextVar("encoding", default=None)


class Decoded(NamedTuple):
    """A file's text, and how to write an edited text back in the same form."""

    text: str
    encoding: str
    byte_order_mark: bytes


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Within the block, read in `encoding` every text file that is not Unicode.

    A dictionary is always UTF-8, and a bot may have files of both kinds, so Unicode still wins.
    """
    try:
        name = iana_name(codecs.lookup(encoding).name.removesuffix("-sig")) if encoding else None
    except (LookupError, ValueError) as error:
        remedy = "Name one such as windows-1251, windows-1250 or gbk."
        raise InputError(f"'{encoding}' is not a known encoding", remedy) from error
    token = _named.set(name or _named.get())
    try:
        yield
    finally:
        _named.reset(token)


def decoded(data: bytes, path: str | os.PathLike[str]) -> Decoded:
    named = _named.get()
    # The options turn off all judging of the words, which takes valid UTF-8 such as `€5` for
    # Windows-1252. What remains is which encodings can hold these bytes.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=10,
        cp_isolation=[*_UNICODE, named or _ASSUMED],
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        problem = f"is not text in {named}" if named else "is not text"
        raise InputError(problem, "Save it as UTF-8, or name its encoding with --encoding.", path)
    if match.encoding not in _UNICODE and not named:
        log.warning(
            "%s is not Unicode, and was read as Windows-1252. If that is wrong, give --encoding.",
            path,
        )
    mark = next(filter(data.startswith, _MARKS), b"")
    return Decoded(str(match), _MARKS.get(mark, match.encoding), mark)


def decode(data: bytes, path: str | os.PathLike[str]) -> str:
    return decoded(data, path).text
