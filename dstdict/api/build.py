"""Building a dictionary."""

from typing import Any

from dstdict.api.outputs import Destination
from dstdict.building.builder import propose, with_defaults
from dstdict.building.selection import select
from dstdict.dictionary import Dictionary
from dstdict.files import StrPath
from dstdict.ontology import Ontology
from dstdict.recipe import read_source


def build(
    source: StrPath | Ontology,
    output: StrPath | None = None,
    *,
    fresh: bool = False,
    data: StrPath | None = None,
    format: str | None = None,
    device: str = "cpu",
    **settings: Any,
) -> Dictionary:
    """Build a dictionary from an ontology, a recipe, a dictionary or a bot's export.

    `settings` are a recipe's keys, and override the source's. Reviewed entries of a
    dictionary at `source` or `output` are kept, unless `fresh`.
    """
    found = read_source(source, data, settings, format)
    ontology = found.require_ontology()
    destination = Destination(found.dictionary, output, fresh)
    recipe = with_defaults(found.recipe, ontology.base_language)
    proposals = propose(ontology, recipe, destination.earlier(), device)
    return destination.finish(lambda earlier: select(proposals, recipe, earlier))
