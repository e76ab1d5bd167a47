"""The `examples` of Rasa's training data, and the annotations within them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from dstdict.platforms.lists import Phrase
from dstdict.platforms.projects.file import Line, Node
from dstdict.storage.files import tidy
from dstdict.storage.schema import as_text

ANNOTATION = re.compile(
    r"\[([^\[\]]++)\](?:\(([^:()]++)(?::([^()]++))?\)|(\{[^{}]++\}|\[\{[^\[\]]++\]))"
)


@dataclass(frozen=True)
class ExampleLine(Line):
    """One line of an `examples: |` text."""

    examples: Node
    index: int


@dataclass
class Annotation:
    entity: str
    phrase: Phrase
    value: str

    @property
    def is_synonym(self) -> bool:
        return self.value != self.phrase.text


def examples_in(node: Node) -> Iterator[Phrase]:
    if isinstance(node.data, list):
        texts = (item["text"] if isinstance(item.data, dict) else item for item in node)
        yield from (Phrase(tidy(text.data), text) for text in texts if isinstance(text.data, str))
    elif isinstance(node.data, str):
        first_line = node.line + 1
        for index, line in enumerate(node.data.split("\n")):
            if line.startswith("-") and (text := tidy(line[1:])):
                yield Phrase(text, ExampleLine(node.file, first_line + index, node, index))


def annotations_in(example: Phrase) -> Iterator[Annotation]:
    for found in ANNOTATION.finditer(example.text):
        phrase = Phrase(tidy(found[1]), example.place)
        for label in labels_of(found):
            name, given = label.get("entity"), as_text(label.get("value")) or phrase.text
            if name and phrase.text and isinstance(name, str) and isinstance(given, str):
                yield Annotation(name, phrase, given)


def labels_of(annotation: re.Match[str]) -> list[dict[str, Any]]:
    """Read `(entity)`, `(entity:value)`, `{...}` or a list of those into dicts."""
    _, entity, value, braces = annotation.groups("")
    labels = [{"entity": entity} | ({"value": value} if value else {})]
    with suppress(ValueError, RecursionError):
        labels = json.loads(braces if braces.startswith("[") else f"[{braces}]") or labels
    return [label for label in labels if isinstance(label, dict)]
