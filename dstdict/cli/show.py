"""`show`: entries, and why each is there."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import say, say_json, say_table

if TYPE_CHECKING:
    from dstdict.model.dictionary import Entry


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
    from dstdict.building.explaining import why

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
            everyday = loaded.everyday.get(slot, ())
            rows = [
                (
                    e.status,
                    e.phrase,
                    _figures(e),
                    why(e) + "; an everyday word" * (e.key in everyday),
                )
                for e in entries
            ]
            say_table(rows, "<<<<", 2)


def _figures(entry: "Entry") -> str:
    from dstdict.building.explaining import likelihood
    from dstdict.model.acceptance import in_words

    if entry.probability is not None:
        return f"{in_words(entry.probability)} ({entry.probability:.0%})"
    if (score := likelihood(entry)) is not None:
        return f"score {score:.2f}"
    is_by_radius = entry.score is None and entry.distance is not None
    return f"distance {entry.distance:.2f}" if is_by_radius else ""
