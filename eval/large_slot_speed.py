"""A build of one slot of 10,000 values, beside another checkout's build of the same slot.

python eval/large_slot_speed.py OTHER_CHECKOUT
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import ROOT, dstdict_command, measure, print_table
from scale import build_of, nouns


def rows(other: Path, scratch: Path) -> Iterator[list[str]]:
    small, large, unit = nouns(10), nouns(10_000), 0.0
    os.chdir(scratch)  # Python would otherwise import the package from the current folder.
    for name, checkout in (("The other checkout", other), ("This one", ROOT)):
        # The first build makes what is made only once.
        commands = (dstdict_command(*build_of({"item": v}, scratch)) for v in (small, large))
        _, cost = (measure(command, {"PYTHONPATH": str(checkout)}) for command in commands)
        unit = unit or cost.seconds
        yield [name, f"{cost.seconds:.0f}", f"{cost.seconds / unit:.2f}", f"{cost.gigabytes:.2f}"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        found = rows(Path(sys.argv[1]).absolute(), Path(folder))
        print_table(["Code", "Seconds", "Ratio", "GB"], found)
