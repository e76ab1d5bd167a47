"""The semantic dictionary: each value's rephrasings, and the file that holds them."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator

from dstdict.errors import InputError, suggest
from dstdict.model.acceptance import LEAST_PROBABILITY
from dstdict.model.ontology import Ontology, Value
from dstdict.model.phrases import own_keys, phrase_key, spelling_key
from dstdict.storage.documents import Document, read_document
from dstdict.storage.files import StrPath, write_text
from dstdict.storage.json_layout import LayoutMemo, Tree, laid_out, on_one_line, unfolded
from dstdict.storage.schema import ANY_CASE, Language, Phrase, Schema

FORMAT = "dstdict-dictionary"
USER = "user"
HEARD = "heard"  # `gaps` adds the phrases of this source.
# `tune --learn` adds the phrases of these two sources.
LEARNED, LEARNED_ENDING = LEARNED_SOURCES = "learned", "learned_ending"
# The lists of `slot_phrases` are shown under these names, beside a slot's values.
SLOT_LISTS = {"name": "(the slot's name)", "dontcare": "(no preference)"}

Status = Annotated[Literal["accepted", "suggested", "rejected"], ANY_CASE]


class Entry(Schema):
    """One rephrasing of a value. The defaults describe an entry that someone typed in."""

    phrase: Phrase
    status: Status = "accepted"
    sources: tuple[str, ...] = (USER,)
    distance: float | None = None
    score: float | None = None  # It orders the entries.
    probability: float | None = None  # This is the chance that the phrase is right.
    rival: str | None = None
    reason: str | None = None  # It is the message of a `Reason`, and is only for people to read.
    count: int | None = None  # This many of the user's utterances have the phrase.
    example: str | None = None
    reviewed: bool = True

    @property
    def key(self) -> str:
        return phrase_key(self.phrase)

    @property
    def is_users(self) -> bool:
        """True if a person listed or decided it, and not only a build."""
        return self.reviewed or USER in self.sources

    @property
    def could_be_accepted(self) -> bool:
        """True if it is accepted, or if some threshold would accept it."""
        is_likely = self.probability is None or self.probability >= LEAST_PROBABILITY
        return self.status == "accepted" or (is_likely and not self.reason)

    @property
    def is_learned(self) -> bool:
        return any(source in LEARNED_SOURCES for source in self.sources)


ByValue = dict[str, tuple[Entry, ...]]
"""One slot's entries by value, best first."""
Entries = dict[str, ByValue]
"""Entries by slot and value."""


class Provenance(Schema):
    """The version, settings and content hashes that a dictionary came from."""

    dstdict: str = ""
    settings: dict[str, Any] = Field(default_factory=dict)
    inputs: dict[str, str] = Field(default_factory=dict)
    uncovered: dict[str, tuple[str, ...]] = Field(default_factory=dict)


class Dictionary(Schema):
    stored_as = "dictionary", 1

    format: Literal["dstdict-dictionary"] = "dstdict-dictionary"
    version: Literal[1] = 1
    language: Language = "en"
    built_with: Provenance = Field(default_factory=Provenance)
    ontology: Ontology
    retired: Entries = Field(default_factory=dict)
    slot_phrases: Entries = Field(default_factory=dict)
    # These phrases of each slot are everyday words, which the matcher takes only in some contexts.
    everyday: dict[str, tuple[Phrase, ...]] = Field(default_factory=dict)
    slots: Entries

    @field_validator("retired", "slot_phrases", "slots")
    @classmethod
    def _let_rejections_win(cls, slots: Entries) -> Entries:
        """A rejection that was added by hand replaces the phrase's other entries in its list."""
        for values in slots.values():
            for value, entries in values.items():
                rejections = [e for e in entries if e.status == "rejected" and e.reviewed]
                if winners := {spelling_key(entry.phrase): entry for entry in rejections}:
                    kept = (e for e in entries if winners.get(spelling_key(e.phrase), e) is e)
                    values[value] = tuple(kept)
        return slots

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.get("ontology"):
            slots = data.get("slots")
            if isinstance(slots, dict) and all(isinstance(v, dict) for v in slots.values()):
                names = {name: list(values) for name, values in slots.items()}
                return data | {"ontology": {"language": data.get("language"), "slots": names}}
        return data

    @classmethod
    def load(cls, path: StrPath) -> Self:
        if os.path.isfile(inside := Path(path, "dictionary.json")):  # as `tune` writes it
            raise InputError("is a folder", f"Name {inside}.", path)
        document = read_document(Path(path))
        if not is_dictionary(document):
            remedy = "Name a file that `dstdict build` wrote."
            raise document.error((), "is not a dictionary", remedy)
        return document.validate(cls)

    def save(self, path: StrPath) -> None:
        write_text(Path(path), self.to_text())

    def to_text(self) -> str:
        """Return the file's content."""
        return dictionary_text(self, LayoutMemo())

    def entries(self) -> Iterator[tuple[str, str, Entry]]:
        """Yield every `(slot, value, entry)`."""
        for slot, values in self.slots.items():
            for value, entries in values.items():
                for entry in entries:
                    yield slot, value, entry

    def with_lists(self, change: Callable[[tuple[Entry, ...]], Iterable[Entry]]) -> Self:
        """Return a copy in which every list of entries has been through `change`."""
        parts = {
            name: {
                slot: {value: tuple(change(entries)) for value, entries in values.items()}
                for slot, values in getattr(self, name).items()
            }
            for name in ("retired", "slot_phrases", "slots")
        }
        return self.model_copy(update=parts)

    def find(self, name: str) -> Entries:
        """Return the entries of the values or slots called `name`, or else those of that phrase."""
        keys = own_keys(name)
        named: Entries = {}
        phrased: Entries = {}
        for slot, values in self.slots.items():
            for value, entries in values.items():
                if keys & (own_keys(value) | own_keys(slot)):
                    named.setdefault(slot, {})[value] = entries
                elif same := tuple(entry for entry in entries if entry.key in keys):
                    phrased.setdefault(slot, {})[value] = same
            for kind, entries in self.slot_phrases.get(slot, {}).items():
                if same := tuple(entry for entry in entries if entry.key in keys):
                    phrased.setdefault(slot, {})[SLOT_LISTS.get(kind, kind)] = same
        if not named and not phrased:
            known = [known for slot, values in self.slots.items() for known in (slot, *values)]
            raise InputError(f"no value, slot or phrase is '{name}'", suggest(name, known))
        return named or phrased

    def accepted(self) -> dict[str, dict[str, list[str]]]:
        """Return the phrases that are exported and matched: `{slot: {value: [phrase, ...]}}`."""
        return {
            slot: {value: accepted_phrases(entries) for value, entries in values.items()}
            for slot, values in self.slots.items()
        }


def bare_dictionary(ontology: Ontology) -> Dictionary:
    """Make a dictionary that has the ontology's own phrases, and nothing else."""
    slots = ontology.filled_slots
    return Dictionary(
        language=ontology.language,
        ontology=ontology,
        slot_phrases={name: {"name": (), "dontcare": ()} for name in slots},
        slots={
            name: {value: _own_entries(value, given) for value, given in slot.values.items()}
            for name, slot in slots.items()
        },
    )


def _own_entries(name: str, given: Value) -> tuple[Entry, ...]:
    entries: dict[str, Entry] = {}
    for phrase in filter(None, [given.say, *given.synonyms]):
        if phrase != name and (key := spelling_key(phrase)) not in entries:
            entries[key] = Entry.model_construct(phrase=phrase, sources=(USER,), reviewed=False)
    return tuple(entries.values())


def only_reviewed(dictionary: Dictionary) -> Dictionary:
    """Leave out every entry that is neither the user's own nor decided by a person."""
    slots = {
        slot: {v: tuple(e for e in found if e.is_users) for v, found in values.items()}
        for slot, values in dictionary.slots.items()
    }
    return dictionary.model_copy(update={"slots": slots})


def each_spelling_once(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Keep the last entry of each spelling. "low-cost" and "low cost" are two, as on platforms."""
    return (*{spelling_key(entry.phrase): entry for entry in entries}.values(),)


def accepted_phrases(entries: tuple[Entry, ...]) -> list[str]:
    phrases: dict[str, str] = {}
    for entry in entries:
        if entry.status == "accepted":
            phrases.setdefault(spelling_key(entry.phrase), entry.phrase)
    return list(phrases.values())


def dictionary_text(dictionary: Dictionary, memo: LayoutMemo) -> str:
    """Write the file's JSON, with one entry a line."""
    memo.start_save()
    head = dictionary.model_dump(include={"format", "version", "language"})
    parts: dict[str, Tree] = {key: on_one_line(value) for key, value in head.items()}
    parts["built_with"] = unfolded(dictionary.built_with.model_dump(mode="json"), 2)
    parts["ontology"] = memo.text_of(dictionary.ontology, _ontology_text)
    if dictionary.everyday:
        parts["everyday"] = {s: on_one_line(words) for s, words in dictionary.everyday.items()}
    for name in ("retired", "slot_phrases", "slots"):
        parts[name] = {
            slot: {value: memo.text_of(values[value], _entries_text) for value in values}
            for slot, values in getattr(dictionary, name).items()
        }
    return laid_out(parts) + "\n"


def _ontology_text(ontology: Ontology) -> str:
    return laid_out(unfolded(ontology.model_dump(mode="json", exclude_defaults=True), 4), depth=1)


def _entries_text(entries: tuple[Entry, ...]) -> str:
    return laid_out([on_one_line(e.model_dump(exclude_none=True)) for e in entries], depth=3)


def is_dictionary(document: Document) -> bool:
    return isinstance(document.data, dict) and document.data.get("format") == FORMAT
