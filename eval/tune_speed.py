"""Time and memory of `tune` with no tracker cached, beside `evaluate` training a single one."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, dstdict_command, measure, print_table

import dstdict
from dstdict.storage.cache import cache_folder


def rows(scratch: Path) -> Iterator[list[str]]:
    dstdict.build(RECIPES / "restaurant.yaml")  # the first build is measured in build_speed.py
    unwanted = shutil.ignore_patterns("trackers", "proposals")
    environment = {
        "DSTDICT_CACHE": shutil.copytree(cache_folder(), str(scratch / "cache"), ignore=unwanted)
    }
    for name in ("woz", "dstc2"):
        recipe = RECIPES / f"{name}.yaml"
        peer = measure(dstdict_command("evaluate", recipe, "--split", "dev"), environment)
        cost = measure(dstdict_command("tune", recipe, "-o", scratch / name), environment)
        ratio = cost.seconds / peer.seconds
        yield [f"`{recipe.name}`", f"{cost.seconds:.0f}", f"{ratio:.1f}", f"{cost.gigabytes:.2f}"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print_table(["Recipe", "Seconds", "Ratio to one tracker", "GB"], rows(Path(folder)))
