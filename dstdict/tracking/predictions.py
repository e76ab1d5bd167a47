"""The challenge's tracker output, written and read."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from dstdict.errors import InputError
from dstdict.storage.documents import read_document
from dstdict.storage.files import write_text
from dstdict.storage.overwriting import Kind, opening_with
from dstdict.tracking.dialogues import Belief, Dialogue
from dstdict.tracking.metrics import Predictions

PREDICTIONS = Kind("file of predictions", opening_with(rb'\A\{"sessions": \['))


class _Turn(BaseModel, defer_build=True):
    belief: Belief = Field(alias="goal-labels")


class _Session(BaseModel, defer_build=True, coerce_numbers_to_str=True):
    id: str = Field(alias="session-id")
    turns: list[_Turn]


class _Output(BaseModel, defer_build=True):
    sessions: list[_Session]


def write_predictions(path: Path, dialogues: Sequence[Dialogue], predictions: Predictions) -> None:
    sessions = [
        {"session-id": dialogue.id, "turns": [{"goal-labels": belief} for belief in beliefs]}
        for dialogue, beliefs in zip(dialogues, predictions, strict=True)
    ]
    write_text(path, json.dumps({"sessions": sessions}, ensure_ascii=False) + "\n")


def read_predictions(path: Path, dialogues: Sequence[Dialogue]) -> Predictions:
    sessions = read_document(path).validate(_Output).sessions
    if [(s.id, len(s.turns)) for s in sessions] != [(d.id, len(d.turns)) for d in dialogues]:
        problem = "its sessions or turns are not those of the split"
        raise InputError(problem, "List every session of the split, in corpus order.", path)
    return [[turn.belief for turn in session.turns] for session in sessions]
