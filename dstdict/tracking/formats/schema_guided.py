"""Schema-Guided Dialogue and MultiWOZ 2.2: `dialogues_*.json` in a folder for each split."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from dstdict.model.ontology_formats import service_slot_name
from dstdict.storage.decoding import decode
from dstdict.storage.documents import expecting
from dstdict.storage.parsing import parse_json
from dstdict.storage.schema import as_text
from dstdict.tracking.dialogues import Act, Dialogue, Label, Turn

_REWORDED = "sgd_x"  # The repository keeps the same dialogues there, under other schemas.
# These acts give `intent` or `count` as their slot, and a service may have a slot of that name.
_ACTS_WITHOUT_SLOT = ("offer_intent", "inform_count")


def is_part(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(re.fullmatch(r"dialogues_\d+\.json", path.name)) and _REWORDED not in path.parts


def read_file(content: bytes, path: Path) -> Iterator[Dialogue]:
    with expecting("a list of dialogues", path):
        return read(_list(parse_json(decode(content, path), path)), path)


def read(data: Any, path: Path) -> Iterator[Dialogue]:
    for number, dialogue in enumerate(data):
        with expecting("a Schema-Guided dialogue", path, f"dialogue {number + 1}"):
            found = _dialogue(dialogue)
        yield found


def _dialogue(dialogue: Any) -> Dialogue:
    turns, labels = [], []
    goals: dict[str, dict[str, tuple[str, ...]]] = {}  # A turn restates only its own services.
    acts: tuple[Act, ...] = ()
    prompt = ""
    services: tuple[str, ...] = ()
    for turn in _list(dialogue["turns"]):
        frames, speaker = _list(turn["frames"]), _text(turn["speaker"]).upper()
        if speaker == "SYSTEM":
            acts = tuple(act for frame in frames for act in _acts(frame))
            # MultiWOZ 2.2's frames hold no acts, so the system's words stand in for them.
            prompt = "" if acts else _text(turn["utterance"])
            continue
        if speaker != "USER":
            raise ValueError(f"the speaker '{speaker}' is neither USER nor SYSTEM")
        stated = {_text(frame["service"]): _goal(frame) for frame in frames}
        active = {_text(frame["service"]) for frame in frames if _is_active(frame)}
        changed = {service for service, goal in stated.items() if goal != goals.get(service, {})}
        # A turn with only idle frames, such as "no, thanks", stays with the services before it.
        services = tuple(sorted(active | changed or services or stated))
        goals |= stated
        turns.append(Turn(((_text(turn["utterance"]), 1.0),), acts, prompt, services))
        labels.append(Label({slot: v for goal in goals.values() for slot, v in goal.items()}))
        acts, prompt = (), ""
    return Dialogue(_text(dialogue["dialogue_id"]), tuple(turns), tuple(labels))


def _is_active(frame: Any) -> bool:
    """In MultiWOZ a user's turn has a frame for all eight services, and most are idle."""
    state = frame["state"]
    has_intent = state.get("active_intent") != "NONE"
    return bool(has_intent or state.get("requested_slots") or frame.get("actions"))


def _goal(frame: Any) -> dict[str, tuple[str, ...]]:
    """A slot whose values are missing or blank has no goal."""
    return {
        _slot(frame, _text(slot)): spellings
        for slot, values in frame["state"]["slot_values"].items()
        if (spellings := tuple(filter(None, map(_text, _list(values or [])))))
    }


def _acts(frame: Any) -> Iterator[Act]:
    for action in _list(frame.get("actions") or []):
        act, slot = _text(action["act"].lower()), _text(action.get("slot") or "")
        if slot and act not in _ACTS_WITHOUT_SLOT:
            slot = _slot(frame, slot)
        for value in _list(action.get("values") or [""]):
            yield Act(act, slot, _text(value))


def _slot(frame: Any, name: str) -> str:
    return sys.intern(service_slot_name(_text(frame["service"]), name))


def _list(data: Any) -> list[Any]:
    if not isinstance(data, list):
        raise TypeError(f"{data!r:.40} is no list")
    return data


def _text(data: Any) -> str:
    """Names and values come again in every turn, so one copy of each is kept."""
    if not isinstance(text := as_text(data), str):
        raise TypeError(f"{data!r:.40} is no text")
    return sys.intern(text)
