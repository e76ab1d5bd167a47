"""`gaps`: what users say that the dictionary misses."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note, say, say_json, say_table
from dstdict.cli.piping import piping
from dstdict.errors import counted, some_of

if TYPE_CHECKING:
    from dstdict.hearing.report import Gap, Gaps

_WIDEST_EXAMPLE = 60  # characters


def gaps(
    dictionary: options.DictionaryFile,
    log: Annotated[
        Path,
        Argument(
            metavar="LOG",
            help="What users said: lines of text, a table, JSON, or Rasa's events or NLU data.",
        ),
    ],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="DICT",
            help="Add the phrases found to this dictionary, as suggestions to review.",
        ),
    ] = None,
    column: options.Column = None,
    top: Annotated[int, Option(min=1, metavar="N", help="Rows to show in each table.")] = 20,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Find what users say in a log that the dictionary misses.

    Example: dstdict gaps restaurant.json week.txt -o restaurant.json
    """
    with piping(output, ".json") as path:
        found = dstdict.gaps(dictionary, log, path, column=column, force=force)
        if as_json:
            say_json(asdict(found))
        else:
            _say_report(found, top)
        if output:
            proposed = counted(sum(gap.value is not None for gap in found.phrases), "phrase")
            note(f"{output} has {proposed} from this log. `dstdict review` shows them first.")


def _say_report(found: "Gaps", top: int) -> None:
    lines, share = counted(found.lines, "line"), found.matched / found.lines
    say(f"The dictionary matches {found.matched:,} of {lines} ({share:.0%}).")
    slots = [(s.slot, f"{s.matched:,}", some_of(s.never_heard)) for s in found.slots]
    _say_part("", ("Slot", "Lines matched", "Values never heard"), slots, len(slots))
    fitting = [_row(gap) for gap in found.phrases if gap.value]
    header = ("Phrase", "Lines", "Proposed value", "Example")
    _say_part("These unmatched phrases seem to mean a value:", header, fitting, top)
    terms = [_row(gap) for gap in found.phrases if not gap.value]
    header = ("Term", "Lines", "Used like", "Example")
    _say_part("These fit no value, so the ontology may lack them:", header, terms, top)
    misfires = [
        (m.phrase, f"{m.count:,}", f"{m.slot}: {m.value}", _shortened(m.example))
        for m in found.misfires
    ]
    header = ("Phrase", "Lines", "Accepted for", "Example")
    _say_part("These accepted phrases are mostly said of something else:", header, misfires, top)


def _row(gap: "Gap") -> tuple[str, ...]:
    about = f"{gap.slot}: {gap.value} ({gap.confidence:.2f})" if gap.value else gap.used_like or ""
    spellings = ", ".join(spelling.phrase for spelling in gap.spellings[:3])
    return spellings, f"{gap.count:,}", about, _shortened(gap.example)


def _shortened(example: str) -> str:
    return example if len(example) <= _WIDEST_EXAMPLE else f"{example[: _WIDEST_EXAMPLE - 3]}..."


def _say_part(title: str, header: Sequence[str], rows: Sequence[Sequence[str]], top: int) -> None:
    if rows:
        say(f"\n{title}".rstrip())
        say_table([header, *rows[:top]], "<><<"[: len(header)], 2)
    if len(rows) > top:
        say(f"  ... and {len(rows) - top:,} more, which --top or --json shows.")
