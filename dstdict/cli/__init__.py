"""The command line: options in, one library call, text out.

Commands import the library inside their bodies, so that `--help` stays quick.
"""

import atexit
import gc
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from dstdict.cli import (
    attributes,
    build,
    cache,
    data,
    exchange,
    gaps,
    init,
    review,
    show,
    tracking,
    understanding,
    vectors,
)
from dstdict.cli.console import ReportingGroup

app = typer.Typer(
    cls=ReportingGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(init.init)
app.command()(build.build)
app.command()(show.show)
app.command("import")(exchange.import_lists)
app.command()(exchange.export)
app.command()(exchange.check)
app.command()(understanding.tag)
app.command()(understanding.resolve)
app.command()(understanding.serve)
app.command()(gaps.gaps)
app.command()(review.review)
app.command()(review.diff)
app.command()(tracking.tune)
app.command()(tracking.evaluate)
app.command()(cache.cache)
app.add_typer(vectors.app, name="vectors")
app.add_typer(attributes.app, name="attributes")
app.add_typer(data.app, name="data")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dstdict {version('dstdict')}")
        raise typer.Exit


@app.callback(epilog="Example: dstdict build ontology.yaml -o dictionary.json")
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find the ways people say each value of a dialogue system's slots."""
    if isinstance(sys.stdout, TextIOWrapper):  # whatever the locale, results are UTF-8
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Searching torch's and WordNet's many lasting objects for cycles is a quarter of a build.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
