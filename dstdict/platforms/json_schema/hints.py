"""The hint that ends a description: `[Users may say budget, low cost -> cheap; steep -> dear]`.

It has no colon, and seldom a quote, so that it fits into unquoted YAML and reads well in JSON.
"""

import json
import re
from contextlib import suppress

from dstdict.model.phrases import name_key
from dstdict.platforms.lists import Phrase

MAX_LENGTH = 400  # characters; a model reads every description again on every request
PHRASES_A_VALUE = 3

Hint = dict[str, list[str]]
"""Each value's phrases."""

_OPENING = "[Users may say "
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_HINT = re.compile(
    rf'(?:\n\n| )?(?P<hint>\[Users\s+may\s+say\s(?P<lists>(?:{_QUOTED}|[^"\[\]])++)\])'
)
_TOKEN = re.compile(rf'{_QUOTED}|->|;|(?:(?!->)[^",;])++')


def find_hint(description: str) -> re.Match[str] | None:
    """The whole match has the `hint`, and the gap that parts it from the text before it."""
    return next((found for found in _HINT.finditer(description) if "->" in found["lists"]), None)


def without_hint(description: str) -> str:
    found = find_hint(description)
    return description.replace(found[0], "", 1) if found else description


def gap_after(description: str) -> str:
    """A longer description may end in a Markdown list or code block, so the hint stands apart."""
    return "\n\n" if "\n" in description.strip() else " " * bool(description)


def hint_text(hint: Hint) -> str:
    lists = (f"{', '.join(map(_written, hint[value]))} -> {_written(value)}" for value in hint)
    return f"{_OPENING}{'; '.join(lists)}]" if hint else ""


def hint_in(description: str) -> Hint:
    found, hint, texts = find_hint(description), Hint(), list[str]()
    tokens = filter(None, map(str.strip, _TOKEN.findall(found["lists"] if found else "")))
    for token in tokens:
        if token == "->":
            hint[_read(next(tokens, ""))], texts = texts, []
        elif token != ";":
            texts.append(_read(token))
    return hint


def best_phrases(phrases: dict[str, list[Phrase]]) -> Hint:
    """Give each value its best phrase, then its second, and so on while there is room.

    Where there is no room for a whole round, the user's own phrases and the best scores go first.
    """
    ranked = {value: _worth_saying(value, found) for value, found in phrases.items()}
    hint: Hint = {value: [] for value in ranked}
    room = MAX_LENGTH - len(f"{_OPENING}]") + len("; ")
    for rank in range(PHRASES_A_VALUE):
        offers = [(value, found[rank]) for value, found in ranked.items() if rank < len(found)]
        for value, phrase in sorted(offers, key=lambda offer: -offer[1].strength):
            joint = ", " if hint[value] else f"; {_written(value)} -> "
            if (length := len(joint + _written(phrase.text))) <= room:
                hint[value].append(phrase.text)
                room -= length
    return {value: texts for value, texts in hint.items() if texts}


def _worth_saying(value: str, phrases: list[Phrase]) -> list[Phrase]:
    """A model knows that "sick leave" is `sick_leave`, and can guess what "smaller" means."""
    own, kept = name_key(value), dict[str, Phrase]()

    def rank(phrase: Phrase) -> int:
        return 0 if phrase.is_own else 1 + name_key(phrase.text).startswith(own)

    for phrase in sorted(phrases, key=rank):
        kept.setdefault(name_key(phrase.text), phrase)
    kept.pop(own, None)
    return list(kept.values())


def _written(text: str) -> str:
    is_plain = not re.search(r'[,;"\[\]]|->|\s\s|[^\S ]', text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _read(token: str) -> str:
    if token.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(token))
    return " ".join(token.split())  # A formatter may have wrapped the line.
