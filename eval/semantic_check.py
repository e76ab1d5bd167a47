"""How often `check --semantic` flags real bots' synonyms: as listed, and moved to a sibling."""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import print_table
from gold import gold_slots

import dstdict

Lists = dict[str, dict[str, list[str]]]


def misplaced(lists: Lists) -> Lists:
    choose = random.Random(0).choice
    moved: Lists = {slot: {value: [] for value in values} for slot, values in lists.items()}
    for slot, values in lists.items():
        for phrase in sorted({phrase for phrases in values.values() for phrase in phrases}):
            if wrong := [value for value in values if phrase not in values[value]]:
                moved[slot][choose(wrong)].append(phrase)
    return moved


def shares(lists: Lists, path: Path) -> Iterator[str]:
    path.write_text(json.dumps(lists))
    codes = [found.code for found in dstdict.check(path, semantic=True)]
    total = sum(len(phrases) for values in lists.values() for phrases in values.values())
    yield f"{total:,}"
    yield from (f"{codes.count(code) / total:.1%}" for code in ("nearer-sibling", "opposite"))


if __name__ == "__main__":
    listed = {
        f"{slot.name} {number}": {value: sorted(said) for value, said in slot.synonyms.items()}
        for number, slot in enumerate(gold_slots())
    }
    cases = {"As their authors listed them": listed, "Each moved to a sibling": misplaced(listed)}
    with TemporaryDirectory() as folder:
        rows = ([name, *shares(lists, Path(folder, "lists.json"))] for name, lists in cases.items())
        print_table(["Synonyms", "Count", "`nearer-sibling`", "`opposite`"], rows)
