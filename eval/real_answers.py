"""`resolve` beside `tag`, on what people said after a system had asked for a slot.

python eval/real_answers.py [dev|test] [--errors]

The dictionaries are default builds of the corpora's ontologies. An answer's label is the value that
its turn informs for that slot, or none. A negated value counts as none.
"""

import json
import lzma
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from common import RECIPES, data_folder, print_table

import dstdict
from dstdict.storage.archives import members
from dstdict.tracking.corpus import MAX_CORPUS_BYTES
from dstdict.tracking.formats import challenge

SLOTS = ("area", "food", "price range", "pricerange")


class Turn(NamedTuple):
    slot: str
    text: str
    label: str | None


def woz_turns(split: str) -> Iterator[Turn]:
    name = {"dev": "validate"}.get(split, split)
    with lzma.open(data_folder() / f"woz/woz_{name}_en.json.xz") as file:
        turns = [turn for dialogue in json.load(file) for turn in dialogue["dialogue"]]
    for turn in turns:
        for slot in (act for act in turn["system_acts"] if act in SLOTS):
            label = dict(turn["turn_label"]).get(slot)
            yield Turn(slot, turn["transcript"], "centre" if label == "center" else label)


def dstc2_turns(split: str) -> Iterator[Turn]:
    found = members(data_folder() / "dstc2/dstc2.tar.xz", challenge.is_part, MAX_CORPUS_BYTES)
    files = {PurePosixPath(name).parts[-3:]: content for name, content in found}
    (calls,) = (text for name, text in files.items() if name[-1] == f"dstc2_{split}.flist")
    for call in calls.decode().split():
        parts = (files[(*PurePosixPath(call).parts[-2:], f"{n}.json")] for n in ("log", "label"))
        for system, user in zip(*(json.loads(part)["turns"] for part in parts), strict=True):
            informed = dict(
                a["slots"][0] for a in user["semantics"]["json"] if a["act"] == "inform"
            )
            for act in system["output"]["dialog-acts"]:
                if act["act"] == "request" and (slot := act["slots"][0][1]) in SLOTS:
                    yield Turn(
                        slot, user["transcription"], informed.get(slot, informed.get("this"))
                    )


def readers(dictionary: dstdict.Dictionary) -> dict[str, Callable[[Turn], str | None]]:
    resolver = dstdict.Resolver(dictionary)

    def resolved(turn: Turn) -> str | None:
        found = resolver.resolve(turn.slot, turn.text)
        return None if found.negated else found.value

    def tagging(matcher: dstdict.Matcher) -> Callable[[Turn], str | None]:
        """Take the slot's last match that is not negated."""
        return lambda turn: next(
            (
                m.value
                for m in matcher.find(turn.text)[::-1]
                if m.slot == turn.slot and not m.negated
            ),
            None,
        )

    return {
        "`resolve`": resolved,
        "`tag`": tagging(dstdict.Matcher(dictionary)),
        "`tag --fuzzy`": tagging(dstdict.Matcher(dictionary, fuzzy=True)),
    }


def rows(split: str) -> Iterator[list[object]]:
    for corpus, recipe, read in (("WOZ 2.0", "woz", woz_turns), ("DSTC2", "dstc2", dstc2_turns)):
        turns = list(read(split))
        for name, reader in readers(dstdict.build(RECIPES / f"{recipe}.yaml")).items():
            pairs = [(turn, reader(turn)) for turn in turns]
            counts = Counter((value is not None, value == turn.label) for turn, value in pairs)
            right, wrong, rightly_none, missed = (counts[a, b] for a in (1, 0) for b in (1, 0))
            yield [
                corpus,
                name,
                len(turns),
                right,
                wrong,
                rightly_none + missed,
                missed,
                wrong + missed,
            ]
            if "--errors" in sys.argv and name == "`resolve`":
                errors = Counter((*turn, value) for turn, value in pairs if value != turn.label)
                print(*errors.most_common(), sep="\n", file=sys.stderr)


if __name__ == "__main__":
    header = ["Corpus", "Method", "Answers", "Right", "Wrong", "Declined", "Missed", "Errors"]
    print_table(header, rows("test" if "test" in sys.argv else "dev"))
