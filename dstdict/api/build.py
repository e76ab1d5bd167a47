"""Building a dictionary."""

import logging
from collections import defaultdict
from pathlib import Path
from typing import Any

from dstdict.building.builder import propose, with_defaults
from dstdict.building.selection import select
from dstdict.dictionary import Dictionary
from dstdict.errors import InputError
from dstdict.files import StrPath
from dstdict.ontology import Ontology
from dstdict.recipe import read_source

log = logging.getLogger(__name__)


def build(
    source: StrPath | Ontology,
    output: StrPath | None = None,
    *,
    fresh: bool = False,
    data: StrPath | None = None,
    **settings: Any,
) -> Dictionary:
    """Build a dictionary from an ontology, a recipe or a dictionary, and save it at `output`.

    `settings` are a recipe's keys, and override the source's. Reviewed entries of a
    dictionary at `source` or `output` are kept, unless `fresh`.
    """
    found = read_source(source, data, settings)
    ontology = found.require_ontology()
    earlier = [] if fresh else [found.dictionary, existing_dictionary(output)]
    recipe = with_defaults(found.recipe, ontology.base_language)
    dictionary = select(propose(ontology, recipe), recipe, filter(None, earlier))
    _warn_of_gaps(dictionary)
    if output is not None:
        dictionary.save(output)
    return dictionary


def existing_dictionary(path: StrPath | None) -> Dictionary | None:
    """What lies at an output path. A file that is no readable dictionary is never replaced."""
    if path is None or not Path(path).is_file() or not Path(path).stat().st_size:
        return None
    try:
        return Dictionary.load(path)
    except InputError as error:
        remedy = "It is left as it is. Mend it, write elsewhere, or replace it with --fresh."
        raise InputError(error.problem, remedy, error.path, error.place) from error


def _warn_of_gaps(dictionary: Dictionary) -> None:
    if skipped := [name for name in dictionary.ontology.slots if name not in dictionary.slots]:
        log.warning("Skipped, as they have no values: %s.", ", ".join(skipped))
    for slot, values in dictionary.built_with.uncovered.items():
        log.warning("Uncovered in '%s', as they have no vector: %s.", slot, ", ".join(values))
    claims = defaultdict(list)
    for slot, value, entry in dictionary.entries():
        if entry.status == "accepted":
            claims[slot, entry.key].append(value)
    for (slot, phrase), owners in claims.items():
        if len(owners) > 1:
            log.warning("In '%s', you list '%s' under %s.", slot, phrase, " and ".join(owners))
