"""Building a dictionary."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from dstdict.api.outputs import Destination
from dstdict.api.source import Source, read_source
from dstdict.building.proposals import propose
from dstdict.building.selection.cut_off import select, with_merged
from dstdict.building.settings import with_defaults
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import Ontology
from dstdict.storage.decoding import reading_as
from dstdict.storage.files import StrPath
from dstdict.vectors.reading import warn_if_fitted

log = logging.getLogger(__name__)


def build(
    source: StrPath | Ontology | Mapping[str, Iterable[Any]],
    output: StrPath | None = None,
    *,
    fresh: bool = False,
    data: StrPath | None = None,
    format: str | None = None,
    device: str = "cpu",
    force: bool = False,
    encoding: str | None = None,
    **settings: Any,
) -> Dictionary:
    """Build a dictionary from an ontology, a recipe, a dictionary, a bot's export or a schema.

    `source` may also be a mapping such as `{"size": ["small", "large"]}`. `settings` are a recipe's
    keys, and override the source's. Reviewed entries of a dictionary at `source` or `output` are
    kept, unless `fresh`.
    """
    with reading_as(encoding):
        found = read_source(source, data, settings, format)
        destination = Destination(found, output, fresh, force)
        ontology, merged = destination.ontology()
        _warn_of_inputs_left_out(found)
        recipe = with_defaults(found.recipe, ontology.base_language)
        if recipe.vectors and recipe.counter_fitting.steps:
            warn_if_fitted(recipe.vectors)
        proposals = with_merged(propose(ontology, recipe, destination.earlier(), device), merged)
    return destination.finish(lambda earlier: select(proposals, recipe, earlier))


def _warn_of_inputs_left_out(found: Source) -> None:
    """A dictionary records the names of its files, and not where they lie."""
    if found.dictionary is None or found.recipe.ontology:
        return
    before, now = found.dictionary.built_with.settings, found.recipe.recorded()
    names = ("vectors", "vocabulary", "constraints", "candidates", "utterances", "chat")
    given = found.recipe.model_fields_set
    if lost := [n for n in names if before.get(n) and n not in given and before[n] != now.get(n)]:
        log.warning(
            "This build lacks the earlier one's %s: a dictionary does not record where they are,"
            " so name them again.",
            " and ".join(lost),
        )
