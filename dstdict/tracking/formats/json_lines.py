"""A user's own dialogues, one a line or in one JSON list. See docs/tracking.md."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from dstdict.errors import InputError
from dstdict.storage.documents import Document, SchemaError
from dstdict.storage.parsing import parse_json
from dstdict.storage.schema import Phrase, Phrases, Schema, as_text
from dstdict.tracking.dialogues import Act, Dialogue, Label, Split, Turn, n_best, split_named

Text = Annotated[str, BeforeValidator(as_text)]

LAYOUT = 'A dialogue is {"turns": [{"system": TEXT, "user": TEXT, "goal": {SLOT: VALUE}}, ...]}.'


class _Hypothesis(Schema):
    text: Text
    probability: float = Field(default=1, ge=0)


class _Act(Schema):
    act: Phrase
    slot: Text = ""
    value: Text = ""


class Exchange(Schema):
    """`system` is a list of acts or the system's words; `user` is text or an n-best list."""

    system: tuple[_Act, ...] = ()
    prompt: Text = ""
    user: tuple[_Hypothesis, ...]
    services: Phrases = ()

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("system"), str):
            data = data | {"system": None, "prompt": data["system"]}
        if isinstance(data, dict) and isinstance(data.get("user"), str):
            data = data | {"user": [{"text": data["user"]}]}
        return data

    def as_turn(self) -> Turn:
        heard = n_best([(hypothesis.text, hypothesis.probability) for hypothesis in self.user])
        acts = tuple(Act(a.act.lower(), a.slot, a.value) for a in self.system)
        return Turn(heard, acts, self.prompt, tuple(sorted(set(self.services))))


class _LabelledExchange(Exchange):
    goal: dict[Phrase, Text | None]


def _split(name: Any) -> Split | None:
    if name and not split_named(str(name)):
        raise SchemaError(f"'{name}' is not a split", "Write train, dev or test.")
    return split_named(str(name))


class _Dialogue(Schema):
    id: Text = ""
    split: Annotated[Split | None, BeforeValidator(_split)] = None
    turns: tuple[_LabelledExchange, ...]


def read(text: str, path: Path) -> Iterator[Dialogue]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield _dialogue(parse_json(line, path, number), number, path, number)


def read_list(data: Any, path: Path) -> Iterator[Dialogue]:
    for number, dialogue in enumerate(data, 1):
        yield _dialogue(dialogue, number, path, f"dialogue {number}")


def _dialogue(data: Any, number: int, path: Path, place: int | str) -> Dialogue:
    try:
        found = Document(data).validate(_Dialogue)
    except InputError as error:
        problem = f"{error.place}: {error.problem}" if error.place else error.problem
        raise InputError(problem, f"{error.remedy} {LAYOUT}", path, place) from error
    return Dialogue(
        found.id or str(number),
        tuple(turn.as_turn() for turn in found.turns),
        tuple(Label({s: (v,) for s, v in turn.goal.items() if v}) for turn in found.turns),
        found.split,
    )
