"""Asking a chat model at an OpenAI-compatible endpoint for lists. It is sent only the ontology."""

import json
import logging
import re
from collections.abc import Sequence
from itertools import islice

from dstdict.building.inputs.chat_endpoint import Endpoint, Reply
from dstdict.building.settings import ChatSettings
from dstdict.errors import some_of
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.model.phrases import as_words
from dstdict.progress import track
from dstdict.storage.cache import recall, store
from dstdict.storage.files import tidy

log = logging.getLogger(__name__)

_VALUES_A_REQUEST = 10  # The reply for more would often be cut off at `max_tokens`.
_SIBLINGS_SHOWN = 40  # A large slot's values would fill the prompt of every request.
_MOST_PHRASES = 20  # A model may run on, though it is asked for ten.
_LONGEST_PHRASE = 80  # characters; anything longer is an explanation, and no phrase
_MOST_OBJECTS = 50  # places in a reply at which JSON is looked for
_INSTRUCTIONS = (
    "You write synonym lists for a dialogue system. For each value under `values`, list up to ten"
    " other ways in which a user would say it, commonest first, in the given language. A phrase"
    " must mean that value of that slot, and none of the others. Reply with one JSON object that"
    ' maps each value to its list, as in {"big": ["large", "huge"]}, and with nothing else.'
)


class Chat:
    def __init__(self, settings: ChatSettings, language: str) -> None:
        self._settings, self._language = settings, language
        self._endpoint = Endpoint(settings)

    def lists(self, slots: Sequence[SpokenSlot]) -> dict[str, dict[str, list[str]]]:
        requests = [
            (slot, slot.values[start : start + _VALUES_A_REQUEST])
            for slot in slots
            if slot.kind != "names"
            for start in range(0, len(slot.values), _VALUES_A_REQUEST)
        ]
        found: dict[str, dict[str, list[str]]] = {}
        for slot, values in track(requests, f"Asking {self._settings.model}"):
            found.setdefault(slot.name, {}).update(self._lists(slot, values))
        asked = [(slot.name, value.name) for slot, values in requests for value in values]
        if missing := [f"{slot}={value}" for slot, value in asked if value not in found[slot]]:
            log.warning(
                "The chat model refused, or gave no usable list, for: %s.", some_of(missing)
            )
        return found

    def _lists(self, slot: SpokenSlot, values: Sequence[SpokenValue]) -> dict[str, list[str]]:
        question = {
            "language": self._language,
            "slot": slot.words,
            "description": slot.description,
            "all values": [value.words for value in slot.values[:_SIBLINGS_SHOWN]],
            "values": [value.words for value in values],
        }
        asked = json.dumps(question, ensure_ascii=False)
        messages = [
            {"role": "system", "content": _INSTRUCTIONS},
            {"role": "user", "content": asked},
        ]
        key = self._settings.url, self._settings.model, self._settings.max_tokens, messages
        # An earlier release may have kept a useless reply.
        earlier = recall("chat", key)
        if earlier and (found := self._read(Reply(*json.loads(earlier)), slot, values)):
            return found
        reply = self._endpoint.ask(_INSTRUCTIONS, asked)
        if found := self._read(reply, slot, values):  # A useless reply is not kept.
            store("chat", key, json.dumps(reply).encode())
        return found

    def _read(
        self, reply: Reply, slot: SpokenSlot, values: Sequence[SpokenValue]
    ) -> dict[str, list[str]]:
        if reply.is_cut_off and reply.answer and len(values) > 1:
            half = len(values) // 2
            return self._lists(slot, values[:half]) | self._lists(slot, values[half:])
        return _parsed(reply.answer, values)


def _parsed(text: str, values: Sequence[SpokenValue]) -> dict[str, list[str]]:
    """Read the first JSON object that lists any of the values, whatever surrounds it."""
    for brace in islice(re.finditer("{", text), _MOST_OBJECTS):
        try:
            data, _ = json.JSONDecoder().raw_decode(text, brace.start())
        except (ValueError, RecursionError):
            continue
        lists = {as_words(name): said for name, said in data.items() if isinstance(said, list)}
        keys = {value.name: as_words(value.words) for value in values}
        if found := {name: _phrases(lists[key]) for name, key in keys.items() if key in lists}:
            return found
    return {}


def _phrases(listed: list[object]) -> list[str]:
    return [
        " ".join(tidy(phrase).split())
        for phrase in listed[:_MOST_PHRASES]
        if isinstance(phrase, str)
        and phrase.isprintable()
        and 0 < len(tidy(phrase)) <= _LONGEST_PHRASE
    ]
