"""`show`: entries, and why each is there."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import counted, say, say_json, say_table

if TYPE_CHECKING:
    from dstdict import Entry

_SOURCES = {
    "user": "you listed it",
    "vectors": "a neighbour",
    "written": "another way to write it",
    "spelling": "a spelling variant",
    "inflection": "an inflection",
    "wordnet": "WordNet",
    "candidates": "your candidates",
    "chat": "the chat model",
    "utterances": "your logs",
}


def show(
    dictionary: options.DictionaryFile,
    value: Annotated[
        str | None, Argument(metavar="[VALUE]", help="A value, a slot, or a phrase to look up.")
    ] = None,
    accepted: Annotated[bool, Option("--accepted", help="Show accepted entries only.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show a dictionary's entries, and why each is there.

    Example: dstdict show restaurant.json expensive
    """
    loaded = dstdict.Dictionary.load(dictionary)
    found = {
        slot: {
            name: [entry for entry in entries if entry.status == "accepted" or not accepted]
            for name, entries in values.items()
        }
        for slot, values in (loaded.slots if value is None else loaded.find(value)).items()
    }
    if as_json:
        say_json({
            slot: {v: [e.model_dump(exclude_none=True) for e in values[v]] for v in values}
            for slot, values in found.items()
        })  # fmt: skip
        return
    for slot, values in found.items():
        for name, entries in values.items():
            is_uncovered = name in loaded.built_with.uncovered.get(slot, ())
            say(f"{slot}: {name}{' (no vector)' if is_uncovered else ''}")
            say_table([(e.status, e.phrase, _figures(e), _why(e)) for e in entries], "<<<<", 2)


def _figures(entry: "Entry") -> str:
    if entry.score is not None:
        return f"score {entry.score:.2f}"
    return "" if entry.distance is None else f"distance {entry.distance:.2f}"


def _why(entry: "Entry") -> str:
    reasons = [", ".join(_SOURCES.get(source, source) for source in entry.sources)]
    if entry.count:
        reasons.append(f'in {counted(entry.count, "utterance")}, as "{entry.example}"')
    if entry.reason:
        reasons.append(f"but: {entry.reason}")
    elif entry.rival and entry.score is None:
        reasons.append(f"next nearest: {entry.rival}")
    if entry.reviewed:
        reasons.append("reviewed")
    return "; ".join(filter(None, reasons))
