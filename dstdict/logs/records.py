"""A log as JSON: plain records, Rasa's tracker events, and dialogues in our corpus format."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from dstdict.logs.utterances import (
    SLOT_NAMES,
    SPEAKER_NAMES,
    TEXT_NAMES,
    Utterance,
    is_the_users,
    named,
)
from dstdict.model.phrases import name_key

# A record that has one of these keys only holds other records.
_HOLDERS = ("events", "turns", "messages", "rasa_nlu_data", "common_examples")
_ASKING_ACTION = re.compile(r"(?:utter|action)_ask_(?:\w+?_form_)?(.+)")


class Records:
    """Reads one file's records in order, since an event may say what the next one answers."""

    def __init__(self, key: str | None) -> None:
        """The user's words stand under `key`, or else under one of the usual names."""
        self._wanted = (name_key(key),) if key else TEXT_NAMES
        self._asked: dict[str, str] = {}  # This is each conversation's open question.
        self.unread_keys: list[str] = []  # A record had these keys, and none for the user's words.

    def utterances(self, record: Any) -> Iterator[Utterance]:
        if isinstance(record, str):
            yield Utterance(record)
        elif isinstance(record, list):
            for inner in record:
                yield from self.utterances(inner)
        elif not isinstance(record, dict):
            return
        elif holder := next((k for k in _HOLDERS if isinstance(record.get(k), list | dict)), None):
            self._asked.clear()
            yield from self.utterances(record[holder])
        elif "event" in record and self._wanted is TEXT_NAMES and _is_rasas(record):
            yield from self._event(record)
        else:
            yield from self._plain(record)

    def _event(self, event: dict[str, Any]) -> Iterator[Utterance]:
        """A form sets `requested_slot`, and a story runs an action such as `utter_ask_area`."""
        kind, name, sender = event["event"], event.get("name"), str(event.get("sender_id"))
        if kind == "slot" and name == "requested_slot":
            self._asked[sender] = str(event.get("value") or "")
        elif kind == "action" and (asking := _ASKING_ACTION.fullmatch(str(name))):
            self._asked[sender] = asking[1]
        elif kind == "user":
            text, asked = event.get("text"), self._asked.pop(sender, "")
            if isinstance(text, str) and not text.startswith("/"):  # That is a button's payload.
                yield Utterance(text, asked)

    def _plain(self, record: dict[str, Any]) -> Iterator[Utterance]:
        said, slot, speaker = (record.get(key) for key in _keys(tuple(record), self._wanted))
        if isinstance(said, list) and said and isinstance(said[0], dict):  # an n-best list
            said = said[0].get("text")
        if not isinstance(said, str):
            self.unread_keys = self.unread_keys or list(record)
        elif is_the_users(speaker):
            yield Utterance(said, str(slot or _requested(record.get("system"))))


def _is_rasas(event: dict[str, Any]) -> bool:
    """Other logs have an `event` too, such as "message"."""
    return event["event"] in ("user", "slot", "action") or "text" not in event


@lru_cache(256)
def _keys(keys: tuple[str, ...], wanted: tuple[str, ...]) -> list[str]:
    return [named(keys, names) or "" for names in (wanted, SLOT_NAMES, SPEAKER_NAMES)]


def _requested(acts: Any) -> str:
    """Return the slot that the system's acts ask for, in a turn of our corpus format."""
    for act in acts if isinstance(acts, list) else ():
        if isinstance(act, dict) and str(act.get("act")).lower() == "request":
            return str(act.get("slot") or "")
    return ""
