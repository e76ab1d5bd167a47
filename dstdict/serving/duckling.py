"""Duckling's protocol, in which a slot is a dimension. Rasa has a client for it built in."""

from typing import Any
from urllib.parse import parse_qsl

from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.model.phrases import name_key
from dstdict.serving.live import Loaded
from dstdict.serving.plumbing import REQUEST
from dstdict.serving.requests import Sentence
from dstdict.storage.documents import Document
from dstdict.storage.parsing import parse_json


def parse(loaded: Loaded, body: bytes) -> list[dict[str, Any]]:
    """Leave out negated matches, since the protocol has no way to mark them."""
    form = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    if "text" not in form:
        raise InputError("has no `text`", "Send a form, as in text=a+pricey+place.", REQUEST)
    text = Document({"text": form["text"]}, REQUEST).validate(Sentence).text
    wanted = _dimensions(form.get("dims", ""))
    return [
        {
            "dim": dimension,
            "body": text[match.start : match.end],
            "start": match.start,
            "end": match.end,
            "latent": False,
            "value": {"type": "value", "value": match.value},
        }
        for match in loaded.matcher.find(text)
        if not match.negated and (dimension := _as_asked(match.slot, wanted, loaded.dictionary))
    ]


def _dimensions(field: str) -> list[str]:
    """Rasa sends `null` for all of them. Duckling's own examples put the list in quotes."""
    remedy = 'Send `dims` as a JSON list, such as ["price"], or leave it out.'
    try:
        names = parse_json(field.strip().strip('"').replace('\\"', '"') or "null", REQUEST) or []
    except InputError as error:
        raise InputError("has `dims` that are not JSON", remedy, REQUEST) from error
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError("has `dims` that are not a list of names", remedy, REQUEST)
    return names


def _as_asked(slot: str, wanted: list[str], dictionary: Dictionary) -> str | None:
    """Name the slot as the client did: Rasa knows `price range` as the entity `price_range`."""
    if not wanted or slot in wanted:
        return slot
    given = dictionary.ontology.slots.get(slot)
    keys = {name_key(slot), name_key((given and given.entity) or slot)}
    return next((n for n in wanted if n not in dictionary.slots and name_key(n) in keys), None)
