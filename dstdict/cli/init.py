"""`init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import say
from dstdict.errors import counted


def init(
    folder: Annotated[Path, Argument(metavar="[DIR]", help="Where to write.")] = Path(),
    examples: Annotated[
        bool, Option("--examples", help="Add the shipped ontologies, recipes and examples.")
    ] = False,
    force: options.Force = False,
) -> None:
    """Write a starter ontology and recipe.

    Example: dstdict init my-bot
    """
    written = dstdict.init(folder, examples=examples, force=force)
    ontology, recipe = folder / "ontology.yaml", folder / "recipe.yaml"
    say(f"Wrote {counted(len(written), 'file')}. Put your slots in {ontology}, and run:")
    say(f"  dstdict build {recipe} -o dictionary.json")
