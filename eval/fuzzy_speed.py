"""How the time of `tag --fuzzy` grows with the number of values.

The values are rare words. Each text has the same number of lines, and each line names a value with
a typing error of its own, so that no word's answer is remembered from an earlier line.
"""

import random
import time
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from common import dstdict_command, measure, print_table

import dstdict
from dstdict.lexicon.frequency import frequent_words

SIZES, LINES, RUNS = (100, 1_000, 10_000, 100_000), 5_000, 3


def mistyped(word: str, chance: random.Random) -> str:
    at, letter = chance.randrange(1, len(word) - 1), chance.choice(ascii_lowercase)
    return word[:at] + letter + word[at + chance.randrange(2) :]


def seconds_of_matching(path: Path, lines: list[str]) -> float:
    matcher = dstdict.Matcher(path, fuzzy=True)
    matcher.find("xqxqxq")  # This loads the word list and builds the index.
    start = time.process_time()
    for line in lines:
        matcher.find(line)
    return time.process_time() - start


def times(values: list[str], scratch: Path) -> tuple[float, float]:
    chance, path, text = random.Random(0), scratch / "d.json", scratch / "text.txt"
    dstdict.Dictionary.model_validate({"slots": {"item": {v: [] for v in values}}}).save(path)
    lines = [f"one {mistyped(chance.choice(values), chance)} please" for _ in range(LINES)]
    text.write_text("\n".join(lines))
    command = dstdict_command("tag", path, text, "--fuzzy")
    return (
        min(seconds_of_matching(path, lines) for _ in range(RUNS)),
        min(measure(command).seconds for _ in range(RUNS)),
    )


if __name__ == "__main__":
    words = [w for w in frequent_words("en", 200_000)[20_000:] if len(w) >= 5 and w.isascii()]
    random.Random(0).shuffle(words)
    rows, last = [], None
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            now = times(words[:size], Path(scratch))
        growth = [f"{a / b:.1f}" for a, b in zip(now, last, strict=True)] if last else ["", ""]
        rows.append([f"{size:,}", f"{now[0]:.2f}", growth[0], f"{now[1]:.2f}", growth[1]])
        last = now
    print_table(["Values", "Matching, s", "Growth", "The whole command, s", "Growth"], rows)
