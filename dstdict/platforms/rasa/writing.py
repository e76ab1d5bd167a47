"""The blocks of training data that make an entity's phrases fire."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from dstdict.model.phrases import as_words, spelling_key
from dstdict.platforms.lists import Entity, Row
from dstdict.platforms.projects.splicing import Lines

VERSION = {"version": "3.1"}
INTENT = "inform"
OUR_FILE = "data/dstdict.yml"


def block(kind: str, name: str, examples: Iterable[str]) -> dict[str, Any]:
    return {kind: name, "examples": Lines("".join(f"- {example}\n" for example in examples))}


def new_synonyms(entities: list[Entity], newly_listed: Collection[str]) -> dict[str, list[str]]:
    """Return each value's synonyms that have no place yet.

    A lookup table matches in any case, so a name such as `Café Zinc` needs a synonym block, or the
    slot would lose its capitals. It gets its own lower case if it is `newly_listed` in a table, or
    if its other synonyms were pruned.
    """
    rows = [row for entity in entities for row in entity.rows]
    claimed = {spelling_key(text) for row in rows for text in row.new_texts}
    spellings = Counter(map(spelling_key, {row.value for row in rows}))
    blocks: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        key = spelling_key(row.value)
        if row.place is None and not row.phrases and key in claimed:
            # A value that is also another's synonym would be lost without a block of its own.
            blocks[row.value][key] = row.value
        elif (
            not row.phrases
            and (row.value in newly_listed or bool(row.refused))
            and row.value != row.value.lower()
            and spellings[key] == 1
        ):
            blocks[row.value][key] = row.value.lower()
        for text in row.new_texts:
            blocks[row.value].setdefault(spelling_key(text), text)
    return {value: list(texts.values()) for value, texts in blocks.items()}


def lookup_entries(entity: Entity) -> list[str]:
    """List all that may be said, longest first: Rasa takes the first entry that matches."""
    return sorted(_sayable(entity), key=len, reverse=True)


def annotated_examples(entity: Entity) -> list[str]:
    usable = [text for text in _sayable(entity) if not re.search(r"[\[\]]", text)]
    usable.sort(key=lambda text: not text.replace(" ", "").isalnum())
    return [f"[{text}]({entity.name})" for text in usable[:2]]


def _sayable(entity: Entity) -> list[str]:
    refused = {key for row in entity.rows for key in row.refused}
    values = [
        row.value
        for row in entity.rows
        if not _is_only_an_id(row) and (row.is_wanted or spelling_key(row.value) not in refused)
    ]
    phrases = {spelling_key(text): text for row in entity.rows for text in row.kept_texts}
    for value in values:
        phrases.pop(spelling_key(value), None)
    return [*values, *phrases.values()]


def _is_only_an_id(row: Row) -> bool:
    """True also for `sick_leave`, where "sick leave" is a synonym that leads to it."""
    has_its_words = "_" in row.value and as_words(row.value) in map(spelling_key, row.kept_texts)
    return row.is_id or (has_its_words and not row.is_said)
