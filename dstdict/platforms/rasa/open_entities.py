"""Whether an entity's annotations are its values, or only samples of an endless set."""

import re
from collections.abc import Collection

from dstdict.model.phrases import as_words

_PEOPLE = re.compile(
    r"(.* )?(person|per|people|recipient|surname|username)|name"
    r"|((first|last|full|user|customer|contact|person|recipient|guest) ?name)"
)
_AMOUNTS = re.compile(
    r"(.* )?(amount|money|number|num|quantity|count|age|time|date|duration|e ?mail|phone|address"
    r"|zip|zipcode|postcode|url|id)"
)
# A merge annotates two examples itself, and those must not change what the entity is taken for.
_ENOUGH_TO_TELL = 3


def what_is_open(entity: str, texts: Collection[str]) -> str:
    """Return "people" or "amounts or codes" for an open entity, and "" for any other."""
    name = as_words(entity)
    if _PEOPLE.fullmatch(name):
        return "people"
    return "amounts or codes" if _AMOUNTS.fullmatch(name) or _mostly(r".*[\d@]", texts) else ""


def are_proper_names(texts: Collection[str]) -> bool:
    return _mostly(r"[A-ZÀ-ÞА-Я][^A-Z]", texts)


def _mostly(pattern: str, texts: Collection[str]) -> bool:
    matching = sum(bool(re.match(pattern, text)) for text in texts)
    return len(texts) >= _ENOUGH_TO_TELL and 2 * matching > len(texts)
