"""`import`, `export` and `check`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import note, say, say_json
from dstdict.cli.piping import is_piped, piping
from dstdict.errors import InputError, counted

if TYPE_CHECKING:
    from dstdict.platforms.exporting import Export

_PLATFORMS = (
    "rasa, dialogflow-es, dialogflow-cx, lex, alexa, clu, watson, hassil, spacy or json-schema"
)
Source = Annotated[
    Path,
    Argument(
        metavar="SOURCE", help="A bot's export (folder, zip or file), a schema or an ontology."
    ),
]


def import_lists(
    source: Source,
    output: options.DictionaryOutput = Path("dictionary.json"),
    format: options.From = None,
    language: options.Language = None,
    fresh: options.Fresh = False,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Read a bot's own lists into a dictionary, and add nothing.

    Example: dstdict import agent.zip -o bot.json
    """
    with piping(output, ".json") as path:
        found = dstdict.import_lists(
            source, path, format=format, language=language, fresh=fresh, force=force
        )
        slots, values = len(found.slots), sum(map(len, found.slots.values()))
        accepted = sum(entry.status == "accepted" for _, _, entry in found.entries())
        if as_json:
            say_json({"slots": slots, "values": values, "accepted": accepted})
        else:
            sizes = counted(values, "value"), counted(slots, "slot"), counted(accepted, "synonym")
            say("{}: {} in {}, with {}.".format(output, *sizes))


def export(
    dictionary: options.DictionaryFile,
    to: Annotated[
        str | None,
        Option(
            metavar="FORMAT", help=f"json, csv, label-map, {_PLATFORMS}. Not needed with --into."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="PATH", help="The file or folder to write, or - to print."
        ),
    ] = None,
    into: Annotated[
        Path | None,
        Option(
            metavar="BOT",
            help="Merge the phrases into this bot, and write the result to -o. Name the bot there"
            " too to edit it in place.",
        ),
    ] = None,
    prune: Annotated[
        bool,
        Option(
            "--prune", help="With --into, also remove the phrases that a review rejected or moved."
        ),
    ] = False,
    check: Annotated[
        bool, Option("--check", help="Write nothing, and exit with 1 if BOT and DICT differ.")
    ] = False,
    reviewed_only: Annotated[
        bool,
        Option(
            "--reviewed-only",
            help="Export only your own phrases and those that a reviewer accepted.",
        ),
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Report, and write nothing.")] = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
    as_json: options.AsJson = False,
) -> None:
    """Export the accepted phrases, or merge them into your bot.

    Example: dstdict export bot.json --to rasa --into my-bot -o my-bot-merged
    """
    if check and not into:
        raise InputError("--check compares the dictionary with a bot", "Name it with --into.")
    if output is None and not (dry_run or check):
        in_place = " To edit the bot in place, name it after -o too." * bool(into)
        raise InputError("no output is named", f"Give -o PATH, or --dry-run.{in_place}")
    with piping(output, _suffix_for_a_pipe(to, into) if is_piped(output) else "") as path:
        done = dstdict.export(
            dictionary,
            to,
            path,
            into=into,
            dry_run=dry_run or check,
            prune=prune or check,
            reviewed_only=reviewed_only,
            force=force,
        )
        if as_json:
            say_json(asdict(done))
        elif into:
            say(
                "\n".join(_merge_lines(done, check))
                or ("No difference." if check else "Nothing to add.")
            )
    if check and done.differs:
        note(
            f"{into} and {dictionary} differ. To fix the + and - lines, merge with --prune."
            " To fix the ? lines, build from the bot again."
        )
        raise typer.Exit(1)
    if not check:
        note("Nothing was written." if dry_run else f"Wrote {output}. {done.advice}".strip())


def _suffix_for_a_pipe(to: str | None, into: Path | None) -> str:
    """Choose the shape that is one text file."""
    from dstdict.platforms import PLATFORMS

    if into:
        return "" if into.is_dir() else into.suffix
    platform = PLATFORMS.get((to or "").lower())
    return platform.suffix.replace(".zip", ".json") if platform else ""


def _merge_lines(done: "Export", with_unknown: bool) -> Iterator[str]:
    has_many_languages = len({added.language for added in done.added}) > 1
    for added in done.added:
        marks = [added.language] * has_many_languages + ["new"] * added.is_new_value
        subject = f"{added.slot} > {added.value}" + "".join(f" ({mark})" for mark in marks)
        yield f"+ {subject}: {', '.join(added.phrases)}".removesuffix(": ")
    yield from (f"+ {other}" for other in done.also_added)
    yield from (f"- {held}" for held in done.removed)
    if with_unknown:
        yield from (f"? {held}" for held in done.unknown)


def check(
    source: Source,
    platform: Annotated[
        str | None,
        Option("--for", metavar="FORMAT", help=f"Also check the limits of {_PLATFORMS}."),
    ] = None,
    semantic: Annotated[
        bool,
        Option(
            "--semantic",
            help="Also find synonyms that mean the opposite, or fit another value better.",
        ),
    ] = False,
    ignore: Annotated[
        list[str] | None,
        Option(metavar="CODE", help="Skip the findings with these codes, separated by commas."),
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 on warnings too.")] = False,
    format: options.From = None,
    language: options.Language = None,
    vectors: options.Vectors = None,
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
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
