"""`review` and `diff`."""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note, say, say_json
from dstdict.cli.piping import piping
from dstdict.errors import InputError, counted


def review(
    dictionary: options.DictionaryFile,
    sheet: Annotated[
        Path | None, Option(metavar="FILE", help="Write a spreadsheet to review, as .xlsx or .csv.")
    ] = None,
    apply: Annotated[
        Path | None,
        Option(metavar="FILE", help="Read the decisions from that spreadsheet into DICT."),
    ] = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The page's port; 0 takes a free one.")
    ] = 0,
    browser: Annotated[bool, Option(help="Open the page, when run in a terminal.")] = True,
    vectors: options.Vectors = None,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Accept and reject phrases, in a web page or a spreadsheet.

    Example: dstdict review restaurant.json
    """
    from dstdict.api.review import apply_sheet, serve, write_sheet

    def announce(address: str) -> None:
        print(address, flush=True)
        note(f"Reviewing {dictionary}. Each decision is saved at once. Ctrl-C stops.")
        if browser and sys.stdout.isatty():
            import threading
            import webbrowser

            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    if sheet and apply:
        raise InputError("--sheet writes a sheet, and --apply reads one", "Give one of them.")
    if sheet:
        with piping(sheet, ".csv") as path:
            say(f"{sheet}: {counted(write_sheet(dictionary, path, force), 'entry')}.")
        note("Write accept or reject under `decision`, and read it back with --apply.")
    elif apply:
        decided = [(e.place, e.after) for e in apply_sheet(dictionary, apply) if e.after]
        counts = Counter(entry.status for _, entry in decided if entry.reviewed)
        say(f"{dictionary}: {counts['accepted']:,} accepted and {counts['rejected']:,} rejected.")
        for slot, value in dict.fromkeys(p[1:] for p, _ in decided if p.part == "retired"):
            note(
                f"Warning: '{slot}' has no value '{value}'. Its decisions are kept under `retired`."
            )
    else:
        with suppress(KeyboardInterrupt):
            serve(dictionary, port, vectors, announce)


def diff(
    old: Annotated[Path, Argument(metavar="OLD", help="The earlier dictionary.")],
    new: Annotated[Path, Argument(metavar="NEW", help="The later dictionary.")],
    suggested: Annotated[
        bool, Option("--suggested", help="Compare suggested entries too.")
    ] = False,
    exit_code: Annotated[
        bool, Option("--exit-code", help="Exit with 1 if they differ, as git diff does.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the accepted entries that were added, removed and moved.

    Example: dstdict diff old.json restaurant.json
    """
    found = dstdict.diff(old, new, suggested=suggested)
    if as_json:
        say_json(asdict(found))
    else:
        say("\n".join([*found.lines(), f"{found.summary()}."]))
    if exit_code and found.lines():
        raise Exit(1)
