"""What the commands that write a dictionary share."""

import logging
from collections import defaultdict
from pathlib import Path

from dstdict.dictionary import Dictionary
from dstdict.errors import InputError
from dstdict.files import StrPath

log = logging.getLogger(__name__)


def existing_dictionary(path: StrPath | None) -> Dictionary | None:
    """What lies at an output path. A file that is no readable dictionary is never replaced."""
    if path is None or not Path(path).is_file() or not Path(path).stat().st_size:
        return None
    try:
        return Dictionary.load(path)
    except InputError as error:
        remedy = "It is left as it is. Mend it, write elsewhere, or replace it with --fresh."
        raise InputError(error.problem, remedy, error.path, error.place) from error


def warn_of_gaps(dictionary: Dictionary) -> None:
    if skipped := [name for name in dictionary.ontology.slots if name not in dictionary.slots]:
        log.warning("Skipped, as they have no values: %s.", ", ".join(skipped))
    for slot, values in dictionary.built_with.uncovered.items():
        log.warning("Uncovered in '%s', as they have no vector: %s.", slot, ", ".join(values))
    claims: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for slot, value, entry in dictionary.entries():
        if entry.status == "accepted":
            claims[slot, entry.key][value] = None
    for (slot, phrase), owners in claims.items():
        if len(owners) > 1:
            log.warning("In '%s', you list '%s' under %s.", slot, phrase, " and ".join(owners))
