"""`import`, `export` and `check`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import counted, note, say, say_json
from dstdict.errors import InputError

if TYPE_CHECKING:
    from dstdict.platforms.exporting import Export

_PLATFORMS = "rasa, dialogflow-es, dialogflow-cx, lex, alexa, clu, watson, hassil or spacy"
Source = Annotated[
    Path,
    Argument(metavar="SOURCE", help="A bot's export (a folder, a zip or a file), or an ontology."),
]


def import_lists(
    source: Source,
    output: options.DictionaryOutput = Path("dictionary.json"),
    format: options.From = None,
    language: options.Language = None,
    fresh: options.Fresh = False,
    as_json: options.AsJson = False,
) -> None:
    """Read a bot's own lists into a dictionary, and add nothing.

    Example: dstdict import agent.zip -o bot.json
    """
    found = dstdict.import_lists(source, output, format=format, language=language, fresh=fresh)
    slots, values = len(found.slots), sum(map(len, found.slots.values()))
    accepted = sum(entry.status == "accepted" for _, _, entry in found.entries())
    if as_json:
        say_json({"slots": slots, "values": values, "accepted": accepted})
    else:
        sizes = counted(values, "value"), counted(slots, "slot"), counted(accepted, "synonym")
        say("{}: {} in {}, with {}.".format(output, *sizes))


def export(
    dictionary: options.DictionaryFile,
    to: Annotated[str, Option(metavar="FORMAT", help=f"json, csv, label-map, {_PLATFORMS}.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="PATH", help="The file or folder to write.")
    ] = None,
    into: Annotated[
        Path | None,
        Option(
            metavar="EXISTING", help="Write a copy of this project, with the entries merged in."
        ),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Report, and write nothing.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write a dictionary's accepted entries for a platform, or merge them into your bot.

    Example: dstdict export bot.json --to rasa --into my-bot -o my-bot-merged
    """
    if output is None and not dry_run:
        raise InputError("no output is named", "Give -o PATH, or --dry-run.")
    done = dstdict.export(dictionary, to, output, into=into, dry_run=dry_run)
    if as_json:
        say_json(asdict(done))
    elif into:
        _say_additions(done)
    note("Nothing was written." if dry_run else f"Wrote {output}. {done.advice}".strip())


def _say_additions(done: "Export") -> None:
    has_many_languages = len({added.language for added in done.added}) > 1
    for added in done.added:
        marks = [added.language] * has_many_languages + ["new"] * added.is_new_value
        subject = f"{added.slot} > {added.value}" + "".join(f" ({mark})" for mark in marks)
        say(f"+ {subject}: {', '.join(added.phrases)}".removesuffix(": "))
    for other in done.also_added:
        say(f"+ {other}")
    if not done.added and not done.also_added:
        say("Nothing to add.")


def check(
    source: Source,
    platform: Annotated[
        str | None, Option("--for", metavar="FORMAT", help=f"Add the limits of {_PLATFORMS}.")
    ] = None,
    semantic: Annotated[
        bool, Option("--semantic", help="Also find opposites, and synonyms nearer to a sibling.")
    ] = False,
    ignore: Annotated[
        list[str] | None, Option(metavar="CODE", help="Codes to leave out, with commas between.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 on warnings too.")] = False,
    format: options.From = None,
    language: options.Language = None,
    vectors: options.Vectors = None,
    as_json: options.AsJson = False,
) -> None:
    """Find what is wrong with a bot's lists. Exits with 1 if there is an error.

    Example: dstdict check my-bot --for lex --ignore near-duplicate
    """
    findings = dstdict.check(
        source,
        platform=platform,
        semantic=semantic,
        ignore=[code.strip().lower() for codes in ignore or () for code in codes.split(",")],
        format=format,
        language=language,
        vectors=vectors,
    )
    errors = sum(found.severity == "error" for found in findings)
    warnings = len(findings) - errors
    if as_json:
        say_json({"errors": errors, "warnings": warnings, "findings": [*map(asdict, findings)]})
    else:
        for found in findings:
            place = f"{found.file}:{found.line}" if found.line else found.file
            say(f"{place}: {found.severity} [{found.code}] {found}")
        say(f"{counted(errors, 'error')}, {counted(warnings, 'warning')}.")
    if errors or (strict and warnings):
        raise typer.Exit(1)
