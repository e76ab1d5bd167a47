"""`tag`: a line of text in, a JSON line out."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options


def tag(
    dictionary: options.DictionaryFile,
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="One text a line [default: standard input].")
    ] = None,
    fuzzy: Annotated[bool, Option("--fuzzy", help="Allow typing errors.")] = False,
    encoding: options.Encoding = None,
) -> None:
    """Find a dictionary's values in text, a line at a time.

    Example: echo "nothing too pricey" | dstdict tag restaurant.json
    """
    matcher = dstdict.Matcher(dictionary, fuzzy=fuzzy)
    file = None if str(file) == "-" else file
    for text in _lines(file):
        tagged = {"text": text, "matches": [m._asdict() for m in matcher.find(text)]}
        if names := matcher.slot_names(text):
            tagged["slot_names"] = [name._asdict() for name in names]
        print(json.dumps(tagged, ensure_ascii=False), flush=file is None)


def _lines(file: Path | None) -> Iterator[str]:
    """Apart from the printing, so that a fault in that is not blamed on the file."""
    from dstdict.storage.files import reading, streamed_lines

    with reading(file) if file else nullcontext(sys.stdin.buffer) as stream:
        yield from streamed_lines(stream, file or "standard input")
