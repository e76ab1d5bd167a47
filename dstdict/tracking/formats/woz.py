"""WOZ 2.0 in English, German and Italian: a JSON list of dialogues a split."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dstdict.model.ontology import DONTCARE
from dstdict.storage.documents import expecting
from dstdict.tracking.dialogues import Act, Dialogue, Label, Turn, n_best

_RESPELT = {"center": "centre", "es ist egal": DONTCARE, "non importa": DONTCARE}


def read(data: Any, path: Path) -> Iterator[Dialogue]:
    for number, dialogue in enumerate(data):
        with expecting("a WOZ dialogue", path, f"dialogue {number + 1}"):
            turns = dialogue["dialogue"]
            name = str(dialogue.get("dialogue_idx", number))
            found = Dialogue(name, tuple(map(_turn, turns)), tuple(map(_label, turns)))
        yield found


def _turn(turn: Any) -> Turn:
    """The users typed, so the transcript is what the system got."""
    heard = [(str(text), float(weight)) for text, weight in turn.get("asr") or []]
    acts = (
        Act("request", act) if isinstance(act, str) else Act("confirm", act[0], _value(act[1]))
        for act in turn["system_acts"]
    )
    return Turn(n_best(heard or [(str(turn["transcript"]), 1)]), tuple(acts))


def _label(turn: Any) -> Label:
    informed = (act["slots"] for act in turn["belief_state"] if act["act"] == "inform")
    return Label({slot: (_value(value),) for pairs in informed for slot, value in pairs})


def _value(label: str) -> str:
    return _RESPELT.get(label.strip(), label.strip())
