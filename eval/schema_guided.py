"""`tune` and `evaluate` on Schema-Guided Dialogue's categorical slots, with no tracker cached.

The data folder needs `dstdict data fetch schema-guided`. The first table says how much of the
corpus was there.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, data_folder, dstdict_command, print_table

from dstdict.storage.cache import cache_folder
from dstdict.storage.downloads import catalogue

RECIPE = RECIPES / "schema-guided.yaml"


def run(cache: Path, *arguments: object) -> tuple[dict, list[str]]:
    """Return the command's JSON, and its row of CPU seconds and peak memory. It is one process."""
    command = [*map(str, dstdict_command(*arguments, "--jobs", 1, "--json"))]
    variables = os.environ | {"DSTDICT_CACHE": str(cache), "OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    seconds = usage.ru_utime + usage.ru_stime
    return json.loads(output), [f"`{arguments[0]}`", f"{seconds:.0f}", f"{gigabytes:.2f}"]


def files_row(split: str) -> list[str]:
    pinned = [place for place in catalogue()["schema-guided"].files if f"{split}/dial" in place]
    return [split, f"{sum((data_folder() / place).exists() for place in pinned)} of {len(pinned)}"]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def gained(gain: dict) -> str:
    low, high = gain["interval"]
    return f"{100 * gain['difference']:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"


def print_results(report: dict, result: dict) -> None:
    grid = [[p["value"], f"{p['entries']:,}", percent(p["dev"])] for p in report["grid"]]
    exact = ["No dictionary", 0, percent(report["baseline"]["dev"])]
    print_table(["Threshold", "Entries", "Dev"], [exact, *grid])
    rows = [
        [
            f"{len(group['services'])} {name} services",
            f"{group['turns']:,}",
            *(percent(group[key]) for key in ("empty", "baseline", "joint_goal_accuracy")),
            gained(group["gain"]),
        ]
        for name, group in result["services"].items()
    ]
    both = (percent(scores["joint_goal_accuracy"]) for scores in (result["baseline"], result))
    whole = f"The whole goal, in {result['dialogues']:,} dialogues"
    rows.append([whole, f"{result['turns']:,}", "", *both, gained(result["gain"])])
    dictionary = f"Dictionary, at {report['best']}"
    print_table(["Scored on", "Turns", "Doing nothing", "No dictionary", dictionary, "Gain"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", help="the split to score")
    parser.add_argument("--keep", type=Path, help="a folder for the tuned files and full results")
    options = parser.parse_args()
    print_table(["Split", "Files"], map(files_row, ("train", "dev", "test")))
    with TemporaryDirectory() as scratch:
        cache, tuned = Path(scratch, "cache"), options.keep or Path(scratch, "tuned")
        if cache_folder().exists():
            unwanted = shutil.ignore_patterns("trackers", "proposals", "locks")
            shutil.copytree(cache_folder(), cache, ignore=unwanted)
        report, tuning = run(cache, "tune", RECIPE, "-o", tuned, "--fresh")
        chosen = "--dictionary", tuned / "dictionary.json", "--split", options.split
        result, scoring = run(cache, "evaluate", RECIPE, *chosen)
        (tuned / "evaluation.json").write_text(json.dumps(result, indent=1))
    print_results(report, result)
    print_table(["Command", "CPU seconds", "Peak GB"], [tuning, scoring])


if __name__ == "__main__":
    main()
