"""Value detection on DSTC3's transcribed test turns. This is not joint goal accuracy.

A turn's matches are compared with the values that its label informs. Nothing is trained.
"""

import lzma
from collections.abc import Iterator

from common import RECIPES, data_folder, print_table

import dstdict

Pairs = set[tuple[str, str]]


def labelled_turns(slots: set[str], split: str) -> Iterator[tuple[str, Pairs]]:
    with lzma.open(data_folder() / f"dstc3/utterances_{split}.txt.xz", "rt") as file:
        for line in file:
            text, _, labels = line.rstrip("\n").partition("\t<=>\t")
            acts = [act.split("-", 2) for act in labels.split(";")]
            informed = {(a[1], a[2]) for a in acts if len(a) == 3 and a[0] == "inform"}
            yield text, {(s, v) for s, v in informed if s in slots and v != "dontcare"}


def detected(matcher: dstdict.Matcher, text: str) -> Pairs:
    return {
        (match.slot, "false" if match.negated else match.value)
        for match in matcher.find(text)
        if match.value != "dontcare" and (match.value == "true" or not match.negated)
    }


def detection(dictionary: dstdict.Dictionary, split: str = "test") -> tuple[float, float, float]:
    """Return the precision, the recall and F1."""
    matcher = dstdict.Matcher(dictionary)
    turns = [(detected(matcher, t), own) for t, own in labelled_turns(set(dictionary.slots), split)]
    right = sum(len(pairs & informed) for pairs, informed in turns)
    found, wanted = (sum(map(len, column)) for column in zip(*turns, strict=True))
    return right / found, right / wanted, 2 * right / (found + wanted)


if __name__ == "__main__":
    built = {m: dstdict.build(RECIPES / "dstc3.yaml", method=m) for m in ("radius", "ranked")}
    empty = {slot: dict.fromkeys(values, ()) for slot, values in built["radius"].slots.items()}
    exact = built["radius"].model_copy(update={"slots": empty, "slot_phrases": {}})
    named = {"None": exact, **built}
    rows = ([name, *(f"{x:.3f}" for x in detection(one))] for name, one in named.items())
    print_table(["Dictionary", "Precision", "Recall", "F1"], rows)
