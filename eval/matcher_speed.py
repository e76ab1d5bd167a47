"""Lines a second of our matcher and of spaCy's PhraseMatcher, tokenising included."""

import json
import lzma
import time
from collections.abc import Callable

import spacy
from common import RECIPES, data_folder, print_table
from spacy.matcher import PhraseMatcher

import dstdict


def corpora() -> dict[str, list[str]]:
    with lzma.open(data_folder() / "woz/woz_train_en.json.xz") as file:
        typed = [
            turn["transcript"] for dialogue in json.load(file) for turn in dialogue["dialogue"]
        ]
    with lzma.open(data_folder() / "dstc3/utterances_train.txt.xz", "rt") as file:
        spoken = [line.partition("\t")[0] for line in file]
    return {"WOZ turns": typed, "DSTC3 turns": spoken}


def lines_a_second(run: Callable[[list[str]], object], lines: list[str]) -> float:
    """The best of several passes, so spaCy's token cache is warm."""
    times = []
    for _ in range(7):
        start = time.perf_counter()
        run(lines)
        times.append(time.perf_counter() - start)
    return len(lines) / min(times)


if __name__ == "__main__":
    dictionary = dstdict.build(RECIPES / "dstc2.yaml")
    ours = dstdict.Matcher(dictionary)
    nlp = spacy.blank("en")
    theirs = PhraseMatcher(nlp.vocab, attr="LOWER")
    for slot, values in dictionary.accepted().items():
        for value, phrases in values.items():
            theirs.add(f"{slot}={value}", [*map(nlp.make_doc, [value, *phrases])])
    rows = []
    for name, lines in corpora().items():
        fast = lines_a_second(lambda some: [ours.find(line) for line in some], lines)
        peer = lines_a_second(lambda some: [theirs(doc) for doc in nlp.tokenizer.pipe(some)], lines)
        rows.append([name, f"{fast:,.0f}", f"{peer:,.0f}", f"{fast / peer:.1f}"])
    print_table(["Text", "dstdict", "spaCy", "Ratio"], rows)
