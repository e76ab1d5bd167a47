"""DSTC2 and DSTC3: a `log.json` and a `label.json` a call, and a `.flist` of calls a split.

The transcripts are never read. The SLU output only decides which turns schedule 2 counts.
"""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from dstdict.errors import InputError
from dstdict.storage.decoding import decode
from dstdict.storage.documents import expecting
from dstdict.storage.parsing import parse_json
from dstdict.tracking.dialogues import Act, Dialogue, Label, Turn, n_best, split_named

_LIST = re.compile(r"(dstc[23])_(train|dev|test)\.flist")
_GOAL_SLOTS = frozenset(
    "area food pricerange name hastv hasinternet childrenallowed near type".split()  # noqa: SIM905
)


def is_part(name: str) -> bool:
    file = PurePosixPath(name).name
    return file in ("log.json", "label.json") or bool(_LIST.fullmatch(file))


def read(files: Iterable[tuple[Path, bytes]], challenge: str | None) -> Iterator[Dialogue]:
    """DSTC3 has no training split of its own, so its calls come with none."""
    lists, logs, goals = {}, {}, {}
    for path, content in files:
        text, call = decode(content, path), path.parent.parts[-2:]
        if listed := _LIST.fullmatch(path.name):
            lists[listed[1], listed[2]] = path, text
        elif path.name == "log.json":
            with expecting("a DSTC log", path):
                logs[call] = _read_log(parse_json(text, path))
        else:
            with expecting("a DSTC label file", path):
                turns = parse_json(text, path)["turns"]
                goals[call] = (
                    path,
                    [{s: (str(v),) for s, v in t["goal-labels"].items()} for t in turns],
                )
    challenge = challenge or max((name for name, _ in lists), default="dstc2")
    has_splits = challenge == "dstc2" or (challenge, "train") in lists
    for (name, split), (path, text) in sorted(lists.items()):
        for number, line in enumerate(text.splitlines() if name == challenge else [], 1):
            if not (call := PurePosixPath(line.strip()).parts[-2:]):
                continue
            if call not in logs or call not in goals:
                missing = f"{line.strip()}/{'label' if call in logs else 'log'}.json"
                raise InputError(f"{missing} is missing", "Unpack the corpus again.", path, number)
            (session, turns, counted), (label_path, labelled) = logs[call], goals[call]
            if len(turns) != len(labelled):
                problem = f"has {len(labelled)} turns, and its log has {len(turns)}"
                raise InputError(problem, "Unpack the corpus again.", label_path)
            labels = tuple(map(Label, labelled, counted))
            yield Dialogue(session, turns, labels, split_named(split) if has_splits else None)


def _read_log(log: Any) -> tuple[str, tuple[Turn, ...], list[bool]]:
    turns: list[Turn] = []
    counted: list[bool] = []
    for turn in log["turns"]:
        live = turn["input"]["live"]
        acts = tuple(_acts(turn["output"].get("dialog-acts", [])))
        best = max((hyp["score"] for hyp in live["asr-hyps"]), default=0)
        heard = [(str(hyp["asr-hyp"]), math.exp(hyp["score"] - best)) for hyp in live["asr-hyps"]]
        turns.append(Turn(n_best(heard), acts))
        counted.append(any(counted[-1:]) or _names_a_goal(acts, live.get("slu-hyps", [])))
    return str(log["session-id"]), tuple(turns), counted


def _acts(acts: list[Any]) -> Iterator[Act]:
    for act in acts:
        for slot, value in act["slots"] or [("", "")]:
            # JSON's true is the ontology's "true".
            said = str(value).lower() if isinstance(value, bool) else str(value)
            yield Act(str(act["act"]), *((said,) if slot == "slot" else (str(slot), said)))


def _names_a_goal(acts: tuple[Act, ...], understood: list[Any]) -> bool:
    asked = [act.slot for act in acts if act.act in ("request", "expl-conf", "select")]
    named = {act.slot for act in acts if "conf" in act.act}
    for hypothesis in understood:
        for act in hypothesis["slu-hyp"]:
            named.update(asked[-1] if s == "this" and asked else s for s, _ in act["slots"])
    return not _GOAL_SLOTS.isdisjoint(named)
