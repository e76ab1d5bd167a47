"""What the commands that write a dictionary share."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from dstdict.api.source import Source
from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.model.differences import compare
from dstdict.storage.files import StrPath
from dstdict.storage.locking import locked

log = logging.getLogger(__name__)

_MOST_SHOWN = 20


class Destination:
    """Where a dictionary goes, and the earlier ones whose decisions it must keep."""

    def __init__(self, source: Source, path: StrPath | None, fresh: bool) -> None:
        self._source, self._path, self._fresh = source.dictionary, path, fresh
        inputs = [source.path, source.recipe.ontology, *source.recipe.candidates]
        # A dictionary may be rebuilt in place, since it keeps all that its own source said.
        in_place = (source.recipe.ontology or source.path) if source.dictionary else None
        refuse_input_as_output(path, [file for file in inputs if file != in_place])

    def earlier(self) -> list[Dictionary]:
        return [] if self._fresh else [*filter(None, [self._source, _existing(self._path)])]

    def finish(self, select: Callable[[list[Dictionary]], Dictionary]) -> Dictionary:
        """The file is read again as it is replaced: a reviewer may have gone on meanwhile."""
        if self._path is None:
            dictionary = select(earlier := self.earlier())
        else:
            with locked(self._path):
                dictionary = select(earlier := self.earlier())
                dictionary.save(self._path)
        _warn_of_gaps(dictionary)
        if earlier:
            _say_changes(earlier[-1], dictionary)
        return dictionary


def refuse_input_as_output(output: StrPath | None, inputs: Iterable[StrPath | None]) -> None:
    if output and Path(output).resolve() in (Path(file).resolve() for file in inputs if file):
        raise InputError("is itself an input of this command", "Write to another path.", output)


def _existing(path: StrPath | None) -> Dictionary | None:
    """A file that is no readable dictionary is never replaced."""
    if path is None or not Path(path).is_file() or not Path(path).stat().st_size:
        return None
    try:
        return Dictionary.load(path)
    except InputError as error:
        remedy = "It is left as it is. Mend it, write elsewhere, or replace it with --fresh."
        raise InputError(error.problem, remedy, error.path, error.place) from error


def _say_changes(old: Dictionary, new: Dictionary) -> None:
    accepted = compare(old, new, ["accepted"])
    lines = accepted.lines()
    for line in lines[:_MOST_SHOWN]:
        log.info("%s", line)
    if len(lines) > _MOST_SHOWN:
        log.info("... and %d more lines, as `dstdict diff` shows.", len(lines) - _MOST_SHOWN)
    suggested = compare(old, new, ["suggested"])
    if lines or suggested.lines():
        log.info("Accepted: %s. Suggested: %s.", accepted.summary(), suggested.summary())
    else:
        log.info("No entry has changed.")
    for slot, values in new.retired.items():
        if gone := [value for value in values if value not in old.retired.get(slot, ())]:
            log.info("Retired from '%s', with their decisions: %s.", slot, ", ".join(gone))


def _warn_of_gaps(dictionary: Dictionary) -> None:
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
