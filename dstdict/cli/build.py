"""`build`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import say, say_json
from dstdict.cli.piping import piping
from dstdict.errors import counted


def build(
    source: Annotated[
        Path,
        Argument(metavar="SOURCE", help="An ontology, a recipe, a dictionary or a bot's export."),
    ],
    output: options.DictionaryOutput = Path("dictionary.json"),
    vectors: options.Vectors = None,
    method: options.Method = None,
    radius: Annotated[
        float | None,
        Option(
            metavar="T",
            help="Use the radius method, and accept words within this cosine distance of a value.",
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(
            metavar="S",
            help="Raise it to accept fewer phrases, or lower it to accept more [default: 0.05 in"
            " English, otherwise 0.4].",
        ),
    ] = None,
    candidates: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="More phrases to check and rank, as JSON, CSV or .xlsx. Can be repeated.",
        ),
    ] = None,
    utterances: Annotated[
        Path | None,
        Option(metavar="FILE", help="A log of what your users said, to search for phrases."),
    ] = None,
    column: options.Column = None,
    chat_url: Annotated[
        str | None,
        Option(metavar="URL", help="An OpenAI-compatible endpoint to ask for more phrases."),
    ] = None,
    chat_model: Annotated[
        str | None, Option(metavar="NAME", help="The model to use at --chat-url.")
    ] = None,
    format: options.From = None,
    language: options.Language = None,
    fresh: options.Fresh = False,
    device: options.Device = "cpu",
    data: options.Data = None,
    as_json: options.AsJson = False,
    force: options.Force = False,
    encoding: options.Encoding = None,
) -> None:
    """Build a dictionary of the ways people say each value.

    An ontology is a file of slots and their values. A recipe names an ontology and holds settings.
    `dstdict init` writes one of each.

    Example: dstdict build ontologies/restaurant.yaml -o restaurant.json
    """
    with piping(output, ".json") as path:
        chat = {key: v for key, v in {"url": chat_url, "model": chat_model}.items() if v}
        dictionary = dstdict.build(
            source,
            path,
            fresh=fresh,
            data=data,
            device=device,
            format=format,
            vectors=vectors,
            method=method,
            radius=radius,
            threshold=threshold,
            candidates=candidates or None,
            utterances=utterances,
            column=column,
            chat=chat or None,
            language=language,
            force=force,
        )
        statuses = Counter(entry.status for _, _, entry in dictionary.entries())
        slots, values = len(dictionary.slots), sum(map(len, dictionary.slots.values()))
        accepted, suggested = statuses["accepted"], statuses["suggested"]
        if as_json:
            say_json(
                {"slots": slots, "values": values, "accepted": accepted, "suggested": suggested}
            )
        else:
            say(
                f"{output}: {counted(values, 'value')} in {counted(slots, 'slot')},"
                f" {counted(accepted, 'phrase')} accepted and {suggested:,} suggested."
            )
