"""What every reader of a log yields, and the names under which logs usually keep it."""

from collections.abc import Iterable
from typing import NamedTuple

from dstdict.model.phrases import name_key


class Utterance(NamedTuple):
    text: str
    asked: str = ""  # The bot had asked for this slot, if the log says so.


# These are name keys, the likeliest first, so `User Message` and `user_message` are one.
TEXT_NAMES = (
    *("utterance", "usertext", "usermessage", "userinput", "userquery", "inputtranscript"),
    *("querytext", "text", "transcript", "transcription", "message", "query", "input"),
    *("sentence", "content", "utterances", "user"),
)
SLOT_NAMES = ("requestedslot", "slottoelicit", "askedslot", "asked", "slot")
SPEAKER_NAMES = ("speaker", "role", "sender", "author", "from", "event", "typename")
_NO_USER = frozenset(["bot", "assistant", "agent", "system", "tool", "action"])


def named(names: Iterable[str], wanted: Iterable[str]) -> str | None:
    """Return the column or the key that has the first of the `wanted` name keys."""
    by_key = {name_key(name): name for name in reversed([*names])}
    return next((by_key[key] for key in wanted if key in by_key), None)


def is_the_users(speaker: object) -> bool:
    return str(speaker).lower() not in _NO_USER
