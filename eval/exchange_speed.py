"""Time of `import`, `check` and `export`, beside a process that only parses the same bot's YAML."""

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import dstdict_command, measure, print_table
from wordfreq import top_n_list

import dstdict
from dstdict.platforms import PLATFORMS

SIZES = {"300 values": (15, 20), "30,000 values": (30, 1_000)}
PEER = "import sys, yaml; yaml.load(open(sys.argv[1]), yaml.CSafeLoader)"
REPEATS = 2


def write_lists(path: Path, slots: int, values: int, synonyms: int) -> None:
    """Two-word phrases of real words, all distinct."""
    words = [word for word in top_n_list("en", 40_000)[500:] if word.isascii() and word.isalpha()]
    cells = itertools.product(range(slots), range(values))
    lines = ["slot,value,synonyms"]
    for number, (slot, _) in enumerate(cells):
        phrases = (f"{words[number]} {words[-1 - (number + k) % 997]}" for k in range(synonyms + 1))
        lines.append(",".join((f"slot_{slot}", *phrases)))
    path.write_text("\n".join(lines))


def best_seconds(command: list[object]) -> float:
    return min(measure(command).seconds for _ in range(REPEATS))


def rows(scratch: Path) -> Iterator[list[str]]:
    for size, (slots, values) in SIZES.items():
        folder = scratch / size
        folder.mkdir()
        lists, whole = folder / "lists.csv", folder / "whole.json"
        write_lists(lists, slots, values, synonyms=1)
        dstdict.import_lists(lists, whole)
        dstdict.export(whole, "rasa", folder / "nlu.yml")
        peer = best_seconds([sys.executable, "-c", PEER, folder / "nlu.yml"])
        yield [size, "The peer", *[f"{peer:.2f}"] * 4]
        for name in PLATFORMS:
            yield [size, name, *(f"{s:.2f} ({s / peer:.0f}×)" for s in seconds(name, folder))]


def seconds(name: str, folder: Path) -> Iterator[float]:
    whole, suffix = folder / "whole.json", PLATFORMS[name].suffix
    if name == "lex" and len(dstdict.Dictionary.load(whole).slots) > 15:
        write_lists(folder / "bare.csv", 30, 1_000, synonyms=0)  # Lex holds 50,000 texts in all
        dstdict.import_lists(folder / "bare.csv", whole := folder / "bare.json")
    bot, merged = folder / f"{name}{suffix}", folder / f"{name}-merged{suffix}"
    commands = [
        ("export", whole, "--to", name, "-o", bot),
        ("import", bot, "--from", name, "--fresh", "-o", folder / "imported.json"),
        ("check", bot, "--from", name),
        ("export", whole, "--to", name, "--into", bot, "-o", merged),
    ]
    return (best_seconds(dstdict_command(*command)) for command in commands)


if __name__ == "__main__":
    header = ["Size", "Platform", "`export`", "`import`", "`check`", "`export --into`"]
    with TemporaryDirectory() as scratch:
        print_table(header, rows(Path(scratch)))
