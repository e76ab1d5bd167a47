"""Slots and their values: what the engineer brings."""

import re
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from dstdict.model.phrases import as_words
from dstdict.storage.documents import SchemaError
from dstdict.storage.schema import Language, Phrase, Phrases, Schema, as_text

Kind = Literal["categorical", "names", "boolean"]

DONTCARE = "dontcare"
MAX_VALUES = 100_000  # A larger slot is refused at once, and not after a long build.
_TRUE_VALUES = ("true", "yes", "on", "1")


class Value(Schema):
    """What the source says about one value."""

    say: Phrase | None = None
    synonyms: Phrases = ()
    never: Phrases = ()
    id: Phrase | None = None  # A bot's code knows the value by this.

    def is_only_an_id(self, name: str) -> bool:
        """True if nobody says the value's `name`, as with `door` in a German list."""
        return self.id == name and self.say is not None

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"synonyms": data} if isinstance(data, list) else data


class Slot(Schema):
    kind: Kind
    description: str = ""
    say: Phrase | None = None
    entity: Phrase | None = None  # It is the slot's name on a platform, where that differs.
    values: dict[Phrase, Value] = Field(default_factory=dict)

    @classmethod
    def expand(cls, data: Any) -> Any:
        data = _expand_slot("", data)
        values = data["values"] if isinstance(data, dict) else None
        if isinstance(values, dict) and len(values) > MAX_VALUES:
            raise SchemaError(f"has over {MAX_VALUES:,} values", "Split the slot.")
        return data

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if self.kind == "boolean" and self.true_value is None:
            remedy = f"Call one of its values {', '.join(_TRUE_VALUES)}, or list none."
            raise SchemaError("a boolean slot has no true value", remedy)
        return self

    @property
    def true_value(self) -> str | None:
        return next((value for value in self.values if value.lower() in _TRUE_VALUES), None)


class Ontology(Schema):
    name: str = ""
    language: Language = "en"
    slots: dict[Phrase, Slot]

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(slots := data.get("slots"), dict):
            return data | {"slots": {name: _expand_slot(name, slots[name]) for name in slots}}
        return data

    @model_validator(mode="after")
    def _check_slots(self) -> Self:
        if not any(slot.values for slot in self.slots.values()):
            raise SchemaError("no slot has values", "List some, as in `size: [small, large]`.")
        return self

    @property
    def base_language(self) -> str:
        return base_language(self.language)

    @property
    def filled_slots(self) -> dict[str, Slot]:
        """The slots that have values. The others are skipped by every command."""
        return {name: slot for name, slot in self.slots.items() if slot.values}


def base_language(code: str) -> str:
    """Drop the region: `en-GB` gives `en`."""
    return re.split("[-_]", code.lower())[0]


def language_tag(code: str) -> str:
    """Write a code in the form in which codes are compared: `en_GB` gives `en-gb`."""
    return code.lower().replace("_", "-")


def _expand_slot(name: str, data: Any) -> Any:
    if data is None or isinstance(data, list):
        data = {"values": data}
    if not isinstance(data, dict):
        return data
    values = data.get("values") or {}
    if isinstance(values, list):
        values = _as_mapping(values)
    kind = str(data.get("kind") or _default_kind(name, values)).strip().lower()
    if kind == "boolean" and not values:
        values = {"true": None, "false": None}
    return data | {"kind": kind, "values": values}


def _as_mapping(items: list[Any]) -> Any:
    """Accept `[cash, {CC: {say: credit card}}]`. A value listed twice counts once."""
    mapping: dict[Any, Any] = {}
    for item in map(as_text, items):
        if isinstance(item, dict):
            mapping |= item
        elif isinstance(item, str):
            mapping.setdefault(item, None)
        elif item is not None:
            return item
    return mapping


def _default_kind(name: str, values: Any) -> Kind:
    if isinstance(values, dict) and {str(v).lower() for v in values} == {"true", "false"}:
        return "boolean"
    return "names" if as_words(name).split()[-1:] == ["name"] else "categorical"
