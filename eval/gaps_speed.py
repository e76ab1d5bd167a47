"""Time and memory of `gaps` as a log grows, beside `tag` on the same lines."""

import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, dstdict_command, measure, print_table
from gaps import woz_turns

import dstdict
from dstdict.lexicon.frequency import frequent_words


def write_log(path: Path, lines: int) -> None:
    """Each line is a real turn with two random words, so nearly all are distinct."""
    turns, words = [text for text, _ in woz_turns()], frequent_words("en", 50_000)
    choose = random.Random(0).choice
    path.write_text(
        "".join(f"{choose(words)} {choose(turns)} {choose(words)}\n" for _ in range(lines))
    )


def rows(dictionary: Path, log: Path) -> Iterator[list[str]]:
    dstdict.build(RECIPES / "woz.yaml", dictionary)
    for lines in (10_000, 100_000, 1_000_000):
        write_log(log, lines)
        own, peer = (measure(dstdict_command(name, dictionary, log)) for name in ("gaps", "tag"))
        ratio = own.seconds / peer.seconds
        yield [f"{lines:,}", f"{own.seconds:.0f}", f"{ratio:.1f}", f"{own.gigabytes:.2f}"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        found = rows(Path(folder, "woz.json"), Path(folder, "log.txt"))
        print_table(["Lines", "Seconds", "Ratio to `tag`", "GB"], found)
