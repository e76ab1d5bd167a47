"""Dictionaries to and from other formats. Nothing here loads vectors."""

from pathlib import Path

from dstdict.api.outputs import Destination, refuse_input_as_output
from dstdict.api.source import read_source
from dstdict.building.selection.cut_off import own_lists
from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.platforms import PLATFORMS, format_named
from dstdict.platforms.exporting import Export, merge_into, write_new
from dstdict.platforms.plain import WRITERS
from dstdict.storage.files import StrPath


def import_lists(
    source: StrPath,
    output: StrPath | None = None,
    *,
    format: str | None = None,
    language: str | None = None,
    fresh: bool = False,
) -> Dictionary:
    """A bot's or an ontology's own lists as a dictionary, with nothing added.

    Reviewed entries of a dictionary at `source` or `output` are kept, unless `fresh`.
    """
    found = read_source(source, None, {"language": language}, format)
    # In place, it would drop all that a build had found.
    refuse_input_as_output(output, [found.path, found.recipe.ontology])
    ontology, destination = found.require_ontology(), Destination(found, output, fresh)
    return destination.finish(lambda earlier: own_lists(ontology, earlier))


def export(
    dictionary: Dictionary | StrPath,
    to: str,
    output: StrPath | None = None,
    *,
    into: StrPath | None = None,
    dry_run: bool = False,
) -> Export:
    """Write a dictionary's accepted entries in the format `to`.

    With `into`, write a copy of that project with them merged in. Without `output`, or in
    a `dry_run`, only report.
    """
    to, path = format_named(to), None if output is None or dry_run else Path(output)
    if not isinstance(dictionary, Dictionary):
        refuse_input_as_output(output, [dictionary])
        dictionary = Dictionary.load(dictionary)
    if to in PLATFORMS and into is not None:
        return merge_into(dictionary, PLATFORMS[to], Path(into), path)
    if to in PLATFORMS:
        return write_new(dictionary, PLATFORMS[to], Path(output or "").suffix.lower(), path)
    if into is not None:
        raise InputError(f"--into merges into a platform's project, and '{to}' is none", "Drop it.")
    if path:
        WRITERS[to](dictionary, path)
    return Export()
