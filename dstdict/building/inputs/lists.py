"""Reading the lists that the user gives with `--candidates`."""

import logging
from collections.abc import Sequence
from pathlib import Path

from dstdict.errors import InputError, some_of
from dstdict.model.ontology import Ontology
from dstdict.model.ontology_table import read_ontology_table
from dstdict.model.phrases import as_words
from dstdict.storage.documents import read_document
from dstdict.storage.files import content_suffix
from dstdict.storage.schema import Phrase, Phrases

log = logging.getLogger(__name__)

Lists = dict[str, list[str]]
"""One slot's phrases, by value."""
BySlot = dict[str, Lists]


def read_candidates(paths: Sequence[Path], ontology: Ontology) -> BySlot:
    """Read `{slot: {value: [phrase, ...]}}` or the ontology CSV, under the ontology's names."""
    found: BySlot = {}
    for path in paths:
        unknown, listed = [], _read(path)
        slots = _by_any_spelling(list(ontology.slots))
        for name, lists in listed.items():
            slot = slots.get(name, slots.get(as_words(name)))
            values = _by_any_spelling(list(ontology.slots[slot].values)) if slot else {}
            for given, phrases in lists.items():
                if slot and (value := values.get(given, values.get(as_words(given)))):
                    found.setdefault(slot, {}).setdefault(value, []).extend(phrases)
                else:
                    unknown.append(f"{name}={given}")
        if unknown and len(unknown) == sum(map(len, listed.values())):
            remedy = "Write {slot: {value: [phrase, ...]}}, with the ontology's names."
            raise InputError("lists no value of the ontology", remedy, path)
        if unknown:
            log.warning("%s lists values that the ontology lacks: %s.", path.name, some_of(unknown))
    return found


def _read(path: Path) -> dict[str, dict[str, tuple[str, ...]]]:
    if content_suffix(path) in (".csv", ".tsv", ".xlsx"):
        slots = read_ontology_table(path).slots
        return {n: {v: given.synonyms for v, given in slots[n].values.items()} for n in slots}
    return read_document(path).validate(dict[Phrase, dict[Phrase, Phrases]])


def _by_any_spelling(names: list[str]) -> dict[str, str]:
    return {as_words(name): name for name in reversed(names)} | {name: name for name in names}
