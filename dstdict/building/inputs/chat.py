"""Asking a chat model at an OpenAI-compatible endpoint for lists. It is sent only the ontology."""

import json
import logging
import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from dstdict.building.settings import ChatSettings
from dstdict.errors import MissingResourceError, missing_extra, some_of
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.model.phrases import as_words
from dstdict.progress import track
from dstdict.storage.cache import recall, store
from dstdict.storage.files import tidy

log = logging.getLogger(__name__)

KEY_VARIABLE = "DSTDICT_CHAT_KEY"
_VALUES_A_REQUEST = 10  # The reply for more would often be cut off at `max_tokens`.
_SIBLINGS_SHOWN = 40  # A large slot's values would fill the prompt of every request.
_MOST_PHRASES = 20  # A model may run on, though it is asked for ten.
_LONGEST_PHRASE = 80  # characters; anything longer is an explanation, and no phrase
_INSTRUCTIONS = (
    "You write synonym lists for a dialogue system. For each value under `values`, list up to ten"
    " other ways in which a user would say it, commonest first, in the given language. A phrase"
    " must mean that value of that slot, and none of the others. Reply with one JSON object that"
    ' maps each value to its list, as in {"big": ["large", "huge"]}, and with nothing else.'
)


class Chat:
    def __init__(self, settings: ChatSettings, language: str) -> None:
        self._settings, self._language = settings, language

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
        messages = [
            {"role": "system", "content": _INSTRUCTIONS},
            {"role": "user", "content": json.dumps(question, ensure_ascii=False)},
        ]
        key = self._settings.url, self._settings.model, self._settings.max_tokens, messages
        earlier = recall("chat", key)
        text, is_cut_off = json.loads(earlier) if earlier else self._ask(messages)
        if not earlier and (is_cut_off or _parsed(text)):  # A useless reply is not kept.
            store("chat", key, json.dumps([text, is_cut_off]).encode())
        if is_cut_off and len(values) > 1:
            half = len(values) // 2
            return self._lists(slot, values[:half]) | self._lists(slot, values[half:])
        answered = _parsed(text)
        return {
            v.name: answered[as_words(v.words)] for v in values if as_words(v.words) in answered
        }

    @cached_property
    def _client(self) -> Any:
        try:
            from openai import OpenAI
        except ImportError as error:
            raise missing_extra("A chat model", "chat") from error
        # A recipe may name any address, so OpenAI's own key goes to OpenAI alone.
        is_openai = urlsplit(self._settings.url).hostname == "api.openai.com"
        key = os.environ.get(KEY_VARIABLE) or (is_openai and os.environ.get("OPENAI_API_KEY"))
        # The client retries time-outs, 429 and 5xx, and waits as long as Retry-After says.
        return OpenAI(
            base_url=self._settings.url,
            api_key=key or "none",
            timeout=self._settings.timeout,
            max_retries=self._settings.retries,
        )

    def _ask(self, messages: list[dict[str, str]]) -> tuple[str, bool]:
        client, settings = self._client, self._settings
        from openai import APIError

        try:
            (choice,) = client.chat.completions.create(
                model=settings.model,
                messages=messages,
                max_tokens=settings.max_tokens,
                temperature=0,
            ).choices
            return str(choice.message.content or ""), choice.finish_reason == "length"
        except (APIError, AttributeError, TypeError, ValueError) as error:
            # The server's own message is left out: some repeat the key.
            status = getattr(error, "status_code", None)
            cause = f"HTTP {status}" if status else type(error).__name__
            remedy = f"Check the address, the model and {KEY_VARIABLE}. Answers so far are kept."
            problem = f"the chat model gave no answer ({cause})"
            raise MissingResourceError(problem, remedy, settings.url) from None


def _parsed(text: str) -> dict[str, list[str]]:
    """Read the first JSON object in a reply, whatever prose or code fence surrounds it."""
    try:
        data, _ = json.JSONDecoder().raw_decode(text, max(0, text.find("{")))
    except (ValueError, RecursionError):
        return {}
    if not isinstance(data, dict):
        return {}
    return {
        as_words(value): [
            " ".join(tidy(phrase).split())
            for phrase in phrases[:_MOST_PHRASES]
            if isinstance(phrase, str)
            and phrase.isprintable()
            and 0 < len(tidy(phrase)) <= _LONGEST_PHRASE
        ]
        for value, phrases in data.items()
        if isinstance(phrases, list)
    }
