"""What the commands that write a dictionary share."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from dstdict.api.source import Source
from dstdict.building.selection.carrying import is_carried
from dstdict.errors import InputError, some_of
from dstdict.model.dictionary import FORMAT, Dictionary, Entries
from dstdict.model.differences import compare
from dstdict.model.history import undone_edits
from dstdict.model.merged_phrases import without_merged
from dstdict.model.ontology import Ontology
from dstdict.storage.files import StrPath, read_text
from dstdict.storage.locking import locked
from dstdict.storage.overwriting import Kind, guard_output, is_vacant, refusal

log = logging.getLogger(__name__)

_MOST_SHOWN = 20
# One that is damaged is still a dictionary, and `--fresh` may replace it.
DICTIONARY = Kind("dictionary", lambda path: f'"{FORMAT}"' in read_text(path))


class Destination:
    """Where a dictionary goes, and the earlier ones whose decisions it must keep."""

    def __init__(self, source: Source, path: StrPath | None, fresh: bool, force: bool) -> None:
        self._source, self._path, self._fresh, self._force = source, path, fresh, force
        inputs = [source.path, source.recipe.ontology, *source.recipe.candidates]
        # A dictionary may be rebuilt in place, since it keeps all that its own source said.
        in_place = (source.recipe.ontology or source.path) if source.dictionary else None
        refuse_input_as_output(path, [file for file in inputs if file != in_place], force)
        guard_output(path, DICTIONARY, force)

    def earlier(self) -> list[Dictionary]:
        if self._fresh:
            return []
        return [
            *filter(None, [self._source.dictionary, existing_dictionary(self._path, self._force)])
        ]

    def ontology(self) -> tuple[Ontology, Entries]:
        """Return the source's ontology, less what we merged into a bot, and those entries."""
        ontology = self._source.require_ontology()
        if (bot := self._source.bot) is None or bot.platform.has_only_hints:
            return ontology, {}
        return without_merged(ontology, self.earlier(), bot.unattached_values())

    def finish(self, select: Callable[[list[Dictionary]], Dictionary]) -> Dictionary:
        """Write the result. The file is read again first, as a reviewer may have gone on."""
        if self._path is None:
            dictionary = select(earlier := self.earlier())
        else:
            with locked(self._path):
                dictionary = select(earlier := self.earlier())
                dictionary.save(self._path)
        warn_of_empty_slots(dictionary.ontology)
        _warn_of_gaps(dictionary)
        if earlier:
            _say_changes(earlier[-1], dictionary)
            _warn_of_retired_values(earlier[-1], dictionary)
            _warn_of_undone_edits(earlier[-1], dictionary)
        return dictionary


def existing_dictionary(path: StrPath | None, force: bool) -> Dictionary | None:
    if path is None or is_vacant(Path(path)):
        return None
    try:
        return Dictionary.load(path)
    except InputError as error:
        if force:
            return None
        remedy = f"{error.remedy} It is left as it is, unless you replace it with --force."
        raise InputError(error.problem, remedy, error.path, error.place) from error


def refuse_input_as_output(
    output: StrPath | None, inputs: Iterable[StrPath | None], force: bool
) -> None:
    is_input = output and Path(output).resolve() in (Path(f).resolve() for f in inputs if f)
    if output and is_input and not force:
        raise refusal("is itself an input of this command", output)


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


def _warn_of_retired_values(old: Dictionary, new: Dictionary) -> None:
    retired = {
        slot: {
            value: found
            for value, found in values.items()
            if value not in old.retired.get(slot, ())
        }
        for slot, values in new.retired.items()
    }
    for slot, values in filter(lambda pair: pair[1], retired.items()):
        log.warning(
            "'%s' no longer has these values, so their decisions are kept under `retired`: %s.",
            slot,
            ", ".join(values),
        )
        for value, entries in values.items():
            decisions = ", ".join(f"{entry.status} '{entry.phrase}'" for entry in entries)
            log.info("  %s > %s: %s", slot, value, decisions)
    if any(retired.values()):
        log.info(
            "If one was renamed, rename it under `retired` in the dictionary too, and build again."
        )


def _warn_of_undone_edits(old: Dictionary, new: Dictionary) -> None:
    # No cut-off sets the status of a carried entry, so its score cannot betray an edit.
    edits = (edit for edit in undone_edits(old, new) if not is_carried(edit.entry))
    if undone := [f"'{u.entry.phrase}' ({u.slot} > {u.value})" for u in edits]:
        remedy = (
            'To make a status last, set it again with "reviewed": true, or use `dstdict review`'
        )
        log.warning("This undid a status that was set by hand: %s. %s.", some_of(undone), remedy)


def warn_of_empty_slots(ontology: Ontology) -> None:
    if skipped := [name for name, slot in ontology.slots.items() if not slot.values]:
        log.warning("These slots are skipped, as they have no values: %s.", some_of(skipped))


def _warn_of_gaps(dictionary: Dictionary) -> None:
    for slot, values in dictionary.built_with.uncovered.items():
        log.warning(
            "These values of '%s' have no vector, so few phrases can be found for them: %s.",
            slot,
            ", ".join(values),
        )
    claims: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for slot, value, entry in dictionary.entries():
        if entry.status == "accepted":
            claims[slot, entry.key][value] = None
    for (slot, phrase), owners in claims.items():
        if len(owners) > 1:
            log.warning("In '%s', you list '%s' under %s.", slot, phrase, " and ".join(owners))
