"""What a reviewer gains from the first rows of `gaps`, and whether it finds missing values.

python eval/gaps.py [dev|test]

The log is a corpus's train text, with no labels and no system acts. The reviewer starts from the
bare ontology, and accepts a row if enough of the train turns with its phrase inform its value.
"""

import json
import lzma
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, data_folder, print_table
from dstc3_detection import detection

import dstdict
from dstdict.model.decisions import Draft, Place
from dstdict.model.phrases import contains, parts_of, phrase_key

ROWS, TERMS, TAKEN_OUT = 50, 20, 5
STRICT, LENIENT = 0.75, 0.5
Pair = tuple[str, str]
Turns = list[tuple[str, set[Pair]]]
"""Each turn's text, and the values that its label informs."""


def woz_turns() -> Turns:
    with lzma.open(data_folder() / "woz/woz_train_en.json.xz") as file:
        turns = [turn for dialogue in json.load(file) for turn in dialogue["dialogue"]]
    return [
        (
            " ".join(turn["transcript"].split()),
            {(s, v.replace("center", "centre")) for s, v in turn["turn_label"] if s != "request"},
        )
        for turn in turns
    ]


def dstc3_turns() -> Turns:
    with lzma.open(data_folder() / "dstc3/utterances_train.txt.xz", "rt") as file:
        lines = [line.rstrip("\n").split("\t<=>\t") for line in file]
    acts = ([act.split("-", 2) for act in labels.split(";")] for _, labels in lines)
    informed = ({(a[1], a[2]) for a in found if len(a) == 3 and a[0] == "inform"} for found in acts)
    return list(zip((text for text, _ in lines), informed, strict=True))


def gaps_in(dictionary: dstdict.Dictionary, turns: Turns) -> tuple:
    with TemporaryDirectory() as folder:
        (log := Path(folder, "log.txt")).write_text("\n".join(text for text, _ in turns))
        return dstdict.gaps(dictionary, log).phrases


def commonest_unmatched(dictionary: dstdict.Dictionary, turns: Turns) -> list[str]:
    matcher, counts = dstdict.Matcher(dictionary), Counter()
    for text, _ in turns:
        ends = [0, *(end for m in matcher.find(text) for end in (m.start, m.end)), len(text)]
        between = (phrase_key(text[a:b]) for a, b in zip(ends[::2], ends[1::2], strict=True))
        counts.update(sorted({part for key in between for part in parts_of(key, 4)}))
    return [key for key, _ in counts.most_common(ROWS)]


def confirmed(phrase: str, turns: Turns, share: float) -> list[Pair]:
    """List the values that this share of the turns with this phrase inform, the commonest first."""
    having = [labels for text, labels in turns if contains(phrase_key(text), phrase_key(phrase))]
    counts = Counter(pair for labels in having for pair in sorted(labels))
    return [pair for pair, count in counts.most_common() if count > share * len(having)]


def with_accepted(
    bare: dstdict.Dictionary, rows: list[tuple[list[str], Pair]]
) -> dstdict.Dictionary:
    draft = Draft(bare)
    for phrases, (slot, value) in rows:
        for phrase in phrases if slot in bare.slots else ():
            draft.accept(
                Place("slot_phrases" if value == "dontcare" else "slots", slot, value), phrase
            )
    return draft.dictionary


def reviews(recipe: str, turns: Turns) -> Iterator[tuple[str, int, dstdict.Dictionary]]:
    """The n-grams come with no value, so there the reviewer also names the confirmed one."""
    bare = dstdict.import_lists(RECIPES / f"{recipe}.yaml")
    yield "Nothing", 0, bare
    keys = commonest_unmatched(bare, turns)
    grams = [([key], pair) for key in keys for pair in confirmed(key, turns, STRICT)[:1]]
    yield f"The {ROWS} commonest unmatched n-grams", len(grams), with_accepted(bare, grams)
    first = gaps_in(bare, turns)[:ROWS]
    for name, share in {
        f"The first {ROWS} rows of `gaps`": STRICT,
        "The same, lenient": LENIENT,
    }.items():
        rows = [
            ([spelling.phrase for spelling in gap.spellings], (gap.slot, gap.value))
            for gap in first
            if gap.value and (gap.slot, gap.value) in confirmed(gap.phrase, turns, share)
        ]
        yield name, len(rows), with_accepted(bare, rows)


def gains(split: str) -> Iterator[list[object]]:
    pairs = zip(reviews("woz", woz_turns()), reviews("dstc3", dstc3_turns()), strict=True)
    for (name, in_woz, woz), (_, in_dstc3, dstc3) in pairs:
        accuracy = dstdict.evaluate(RECIPES / "woz.yaml", woz, split=split).joint_goal_accuracy
        precision, recall, _ = detection(dstc3, {"dev": "valid"}.get(split, split))
        yield [name, in_woz, f"{100 * accuracy:.1f}", in_dstc3, f"{recall:.3f}", f"{precision:.3f}"]


def missing_values() -> Iterator[list[object]]:
    """Take out the commonest values of all, and then the commonest foods, five at a time."""
    turns, slots = woz_turns(), dstdict.import_lists(RECIPES / "woz.yaml").slots
    counts = Counter(
        pair for _, labels in turns for pair in sorted(labels) if "dontcare" not in pair
    )
    ranked = [pair for pair, _ in counts.most_common()]
    foods = [pair for pair in ranked if pair[0] == "food"]
    for gone in (ranked[:TAKEN_OUT], foods[:TAKEN_OUT], foods[TAKEN_OUT : 2 * TAKEN_OUT]):
        left = {
            slot: [v for v in values if (slot, v) not in gone] for slot, values in slots.items()
        }
        ontology, values = dstdict.Ontology(slots=left), [value for _, value in gone]
        cells = []
        for dictionary in (dstdict.import_lists(ontology), dstdict.build(ontology)):
            terms = [gap.phrase for gap in gaps_in(dictionary, turns) if not gap.value][:TERMS]
            cells.append(sum(value in terms for value in values))
            print([value for value in values if value not in terms], file=sys.stderr)
        yield [", ".join(values), *cells]


if __name__ == "__main__":
    header = ["The reviewer reads", "WOZ: accepted", "Joint goal accuracy"]
    header += ["DSTC3: accepted", "Recall", "Precision"]
    print_table(header, gains("test" if "test" in sys.argv else "dev"))
    print_table(["Taken out", "Found, bare", "Found, built"], missing_values())
