"""`tag`: a line of text in, a JSON line out."""

import json
import sys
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
) -> None:
    """Find a dictionary's values in text, a line at a time.

    Example: echo "nothing too pricey" | dstdict tag restaurant.json
    """
    from dstdict.files import reading, streamed_lines

    matcher = dstdict.Matcher(dictionary, fuzzy=fuzzy)
    is_piped = file is None or str(file) == "-"
    with nullcontext(sys.stdin.buffer) if file is None or is_piped else reading(file) as stream:
        for text in streamed_lines(stream, file or "standard input"):
            tagged = {"text": text, "matches": [m._asdict() for m in matcher.find(text)]}
            if names := matcher.slot_names(text):
                tagged["slot_names"] = [name._asdict() for name in names]
            print(json.dumps(tagged, ensure_ascii=False), flush=is_piped)
