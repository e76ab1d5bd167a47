"""Checks our metrics: the challenge's focus baseline, scored by them.

The official scorer gives 61.21 on dev and 71.93 on test under schedule 2.
This is the only tracker here that reads the SLU output.
"""

import json
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import RECIPES, data_folder, print_table

import dstdict


def informed(user_acts: list[Any], system_acts: list[Any]) -> dict[str, str]:
    requested = [act["slots"][0][1] for act in system_acts if act["act"] == "request"]
    confirming = [pair for a in system_acts if a["act"] == "expl-conf" for pair in a["slots"]]
    goals = {}
    for act in user_acts:
        if act["act"] == "affirm" and len(confirming) == 1:
            goals.update(confirming)
        for slot, value in act["slots"] if act["act"] == "inform" else []:
            if slot != "this" or requested:
                goals[requested[-1] if slot == "this" else slot] = value
    return goals


def focus(turns: list[Any]) -> Iterator[dict[str, dict[str, float]]]:
    belief: dict[str, dict[str, float]] = {}
    for turn in turns:
        mass: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for hypothesis in turn["input"]["live"]["slu-hyps"]:
            for slot, value in informed(
                hypothesis["slu-hyp"], turn["output"]["dialog-acts"]
            ).items():
                mass[slot][value] += hypothesis["score"]
        # The official script updates twice a slot that already has a belief.
        for slot in [*mass, *(slot for slot in mass if slot in belief)]:
            kept = max(0, 1 - sum(mass[slot].values()))
            updated = Counter({value: kept * p for value, p in belief.get(slot, {}).items()})
            updated.update(mass[slot])
            belief[slot] = {value: p / max(1, updated.total()) for value, p in updated.items()}
        yield dict(belief)


def rows(folder: Path) -> Iterator[list[object]]:
    for split, part in (("dev", "dstc2_traindev"), ("test", "dstc2_test")):
        calls = (folder / part / f"scripts/config/dstc2_{split}.flist").read_text().split()
        logs = [json.loads((folder / part / "data" / c / "log.json").read_text()) for c in calls]
        sessions = [
            {
                "session-id": log["session-id"],
                "turns": [{"goal-labels": b} for b in focus(log["turns"])],
            }
            for log in logs
        ]
        (folder / "output.json").write_text(json.dumps({"sessions": sessions}))
        scores = dstdict.score_predictions(
            RECIPES / "dstc2.yaml", folder / "output.json", split=split
        )
        official = scores.schedule_2
        assert official
        all_turns = f"{100 * scores.joint_goal_accuracy:.2f}"
        yield [split, f"{100 * official.accuracy:.2f}", f"{official.l2:.3f}", all_turns]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, tarfile.open(data_folder() / "dstc2/dstc2.tar.xz") as tar:
        tar.extractall(scratch, filter="data")
        print_table(["Split", "Schedule 2", "L2", "All turns"], rows(Path(scratch)))
