"""`tag`, `resolve` and `serve`: what a user said goes in, and JSON comes out."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note

Lines = Annotated[
    Path | None,
    Argument(metavar="[FILE]", help="A file with one text per line [default: standard input]."),
]
Fuzzy = Annotated[bool, Option("--fuzzy", help="Also tag words that have a typing error.")]
MinConfidence = Annotated[
    float | None,
    Option(
        metavar="P",
        help="Give no value if the confidence, from 0 to 1, is below this [default: about 0.7].",
    ),
]


def tag(
    dictionary: options.DictionaryFile,
    file: Lines = None,
    fuzzy: Fuzzy = False,
    encoding: options.Encoding = None,
) -> None:
    """Find a dictionary's values in text, a line at a time.

    Example: echo "nothing too pricey" | dstdict tag restaurant.json
    """
    from dstdict.matching.matcher import tagged

    matcher = dstdict.Matcher(dictionary, fuzzy=fuzzy)
    _answer_each_line(file, lambda text: tagged(matcher, text))


def resolve(
    dictionary: options.DictionaryFile,
    slot: Annotated[str, Argument(metavar="SLOT", help="The slot that the bot asked for.")],
    file: Lines = None,
    offered: Annotated[
        list[str] | None,
        Option(
            "--option",
            metavar="VALUE",
            help="A value that the bot offered. Give each in order, so that 'the second one' is"
            " understood.",
        ),
    ] = None,
    min_confidence: MinConfidence = None,
    encoding: options.Encoding = None,
) -> None:
    """Choose the slot's value that each answer means, or none.

    Example: echo "it mustn't break the bank" | dstdict resolve restaurant.json "price range"
    """
    resolver = dstdict.Resolver(dictionary, min_confidence=min_confidence)
    resolver.resolve(slot, "", offered)  # A wrong name is refused before any input is awaited.
    _answer_each_line(file, lambda text: asdict(resolver.resolve(slot, text, offered)))


def serve(
    dictionary: options.DictionaryFile,
    port: Annotated[
        int,
        Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 takes a free one."),
    ] = 8000,
    host: Annotated[
        str, Option(metavar="H", help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    workers: Annotated[int, Option(min=1, max=256, metavar="N", help="Processes to run.")] = 1,
    min_confidence: MinConfidence = None,
    fuzzy: Fuzzy = False,
    misses: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Record the answers that were declined or resolved only by meaning, for `dstdict"
            " gaps`.",
        ),
    ] = None,
) -> None:
    """Serve `tag` and `resolve` over HTTP.

    The dictionary is reloaded when its file changes. If DSTDICT_TOKEN is set, each POST must send
    it as a bearer token.

    Example: dstdict serve restaurant.json --port 8000
    """
    from dstdict.serving import server
    from dstdict.serving.settings import TOKEN_VARIABLE, ServeSettings

    def announce(address: str) -> None:
        print(address, flush=True)
        note(f"Serving {dictionary}. {address}/openapi.json describes the routes. Ctrl-C stops.")

    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    with suppress(KeyboardInterrupt):
        settings = ServeSettings(dictionary, min_confidence, fuzzy, token, misses)
        server.serve(settings, host, port, workers, announce)


def _answer_each_line(file: Path | None, answer: Callable[[str], object]) -> None:
    file = None if str(file) == "-" else file
    for text in _lines(file):
        print(json.dumps(answer(text), ensure_ascii=False), flush=file is None)


def _lines(file: Path | None) -> Iterator[str]:
    """Apart from the printing, so that a fault in that is not blamed on the file."""
    from dstdict.storage.files import reading, streamed_lines

    with reading(file) if file else nullcontext(sys.stdin.buffer) as stream:
        yield from streamed_lines(stream, file or "standard input")
