"""Whether an entity's annotations are its values, or only samples of an endless set."""

import re
from collections.abc import Collection

from dstdict.model.phrases import as_words

NAMES, AMOUNTS = "people or places", "amounts or codes"
_NAMES = re.compile(
    r"(.* )?(person|per|people|recipient|surname|username)|name|loc|gpe|org"
    r"|((first|last|full|user|customer|contact|person|recipient|guest) ?name)"
)
_AMOUNTS = re.compile(
    r"(.* )?(amount|money|number|num|quantity|count|age|time|date|duration|e ?mail|phone|address"
    r"|zip|zipcode|postcode|url|id)"
)
# A merge annotates two examples itself, and those must not change what the entity is taken for.
_ENOUGH_TO_TELL = 3


def what_is_open(entity: str, texts: Collection[str]) -> str:
    """Return `NAMES` or `AMOUNTS` for an open entity, and "" for any other."""
    name = as_words(entity)
    if _NAMES.fullmatch(name):
        return NAMES
    with_digits = sum(bool(re.search(r"[\d@]", text)) for text in texts)
    has_codes = len(texts) >= _ENOUGH_TO_TELL and 2 * with_digits > len(texts)
    return AMOUNTS if has_codes or _AMOUNTS.fullmatch(name) else ""
