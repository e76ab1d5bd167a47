"""Schema-Guided Dialogue and MultiWOZ 2.2: `dialogues_*.json` in a folder for each split."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from dstdict.model.ontology_formats import service_slot_name
from dstdict.storage.decoding import decode
from dstdict.storage.documents import expecting
from dstdict.storage.parsing import parse_json
from dstdict.tracking.dialogues import Act, Dialogue, Label, Turn


def is_part(name: str) -> bool:
    return bool(re.fullmatch(r"dialogues_\d+\.json", PurePosixPath(name).name))


def read_file(content: bytes, path: Path) -> Iterator[Dialogue]:
    with expecting("a list of dialogues", path):
        return read(list(parse_json(decode(content, path), path)), path)


def read(data: Any, path: Path) -> Iterator[Dialogue]:
    for number, dialogue in enumerate(data):
        with expecting("a Schema-Guided dialogue", path, f"dialogue {number + 1}"):
            found = _dialogue(dialogue)
        yield found


def _dialogue(dialogue: Any) -> Dialogue:
    turns, labels = [], []
    goals: dict[str, dict[str, tuple[str, ...]]] = {}  # a turn restates only the active services
    acts: tuple[Act, ...] = ()
    prompt = ""
    for turn in dialogue["turns"]:
        if turn["speaker"] == "SYSTEM":
            acts = tuple(act for frame in turn["frames"] for act in _acts(frame))
            # MultiWOZ 2.2's frames hold no acts, so the system's words stand in for them.
            prompt = "" if acts else str(turn["utterance"])
            continue
        for frame in turn["frames"]:
            goals[frame["service"]] = {
                service_slot_name(frame["service"], slot): tuple(map(str, values))
                for slot, values in frame["state"]["slot_values"].items()
                if values
            }
        turns.append(Turn(((str(turn["utterance"]), 1.0),), acts, prompt))
        labels.append(Label({slot: v for goal in goals.values() for slot, v in goal.items()}))
    return Dialogue(str(dialogue["dialogue_id"]), tuple(turns), tuple(labels))


def _acts(frame: Any) -> Iterator[Act]:
    for action in frame.get("actions", []):
        slot = action["slot"] and service_slot_name(frame["service"], action["slot"])
        for value in action["values"] or [""]:
            yield Act(action["act"].lower(), slot, str(value))
