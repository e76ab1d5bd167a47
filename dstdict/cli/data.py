"""The `data` commands."""

from typing import Annotated

import typer
from typer import Argument, Option

import dstdict
from dstdict.cli import options
from dstdict.cli.console import say, say_table

app = typer.Typer(
    help="Download public corpora, constraints and vectors.",
    epilog="Example: dstdict data fetch woz --data data",
    no_args_is_help=True,
)


@app.command()
def fetch(
    name: Annotated[str, Argument(metavar="NAME", help="One that `dstdict data list` shows.")],
    data: options.Data = None,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="A copy of the publisher's folder to use instead.")
    ] = None,
) -> None:
    """Download from the publisher into the data folder, and check each file's hash.

    Example: dstdict data fetch woz --data data
    """
    for path in dstdict.fetch(name, data=data, mirror=mirror):
        say(str(path))


@app.command("list")
def list_downloads() -> None:
    """List what can be fetched.

    Example: dstdict data list
    """
    from dstdict.storage.downloads import catalogue

    say_table([(name, download.what) for name, download in catalogue().items()], "<<")
