"""Dictionaries to and from other formats. Nothing here loads vectors."""

from pathlib import Path

from dstdict.api.outputs import Destination, refuse_input_as_output
from dstdict.api.source import read_source
from dstdict.building.selection.cut_off import own_lists
from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary, only_reviewed
from dstdict.platforms import PLATFORMS, format_named
from dstdict.platforms.exporting import Export, write_new
from dstdict.platforms.merging import merge_into
from dstdict.platforms.plain import write_plain
from dstdict.storage.decoding import reading_as
from dstdict.storage.files import StrPath


def import_lists(
    source: StrPath,
    output: StrPath | None = None,
    *,
    format: str | None = None,
    language: str | None = None,
    fresh: bool = False,
    force: bool = False,
    encoding: str | None = None,
) -> Dictionary:
    """Read a bot's or an ontology's own lists into a dictionary, with nothing added.

    Reviewed entries of a dictionary at `source` or `output` are kept, unless `fresh`.
    """
    with reading_as(encoding):
        found = read_source(source, None, {"language": language}, format)
    # In place, it would drop all that a build had found.
    refuse_input_as_output(output, [found.path, found.recipe.ontology], force)
    destination = Destination(found, output, fresh, force)
    ontology, merged = destination.ontology()
    return destination.finish(lambda earlier: own_lists(ontology, earlier, merged))


def export(
    dictionary: Dictionary | StrPath,
    to: str | None,
    output: StrPath | None = None,
    *,
    into: StrPath | None = None,
    dry_run: bool = False,
    prune: bool = False,
    reviewed_only: bool = False,
    force: bool = False,
    encoding: str | None = None,
) -> Export:
    """Write a dictionary's accepted entries in the format `to`.

    With `into`, write a copy of that project with them merged in, and `to` may be None. `prune`
    also takes out what a review rejected. Without `output`, or in a `dry_run`, only report.
    """
    to, path = to and format_named(to), None if output is None or dry_run else Path(output)
    if not isinstance(dictionary, Dictionary):
        refuse_input_as_output(output, [dictionary], force)
        dictionary = Dictionary.load(dictionary)
    shipped = only_reviewed(dictionary) if reviewed_only else dictionary
    if into is not None:
        if to and to not in PLATFORMS:
            problem = f"--into merges into a bot, but '{to}' is not a bot's format"
            raise InputError(problem, "Leave out --into or --to.")
        with reading_as(encoding):
            platform = PLATFORMS[to] if to else None
            return merge_into(shipped, dictionary, platform, Path(into), path, prune, force)
    if prune:
        raise InputError("--prune takes phrases out of a bot", "Name the bot with --into.")
    if not to:
        raise InputError("no format is named", "Give --to FORMAT.")
    if to in PLATFORMS:
        return write_new(shipped, PLATFORMS[to], Path(output or "").suffix.lower(), path, force)
    if path:
        write_plain(shipped, to, path, force)
    return Export()
