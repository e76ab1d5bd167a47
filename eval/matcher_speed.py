"""Lines a second of our matcher and of spaCy's PhraseMatcher, tokenising included."""

import json
import lzma
from collections.abc import Callable
from functools import partial
from timeit import timeit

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


def lines_a_second(lines: list[str], *runs: Callable[[list[str]], object]) -> list[float]:
    """Each one's best of many alternating passes, so spaCy's token cache is warm."""
    times = [[timeit(partial(run, lines), number=1) for run in runs] for _ in range(40)]
    return [len(lines) / min(own) for own in zip(*times, strict=True)]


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
        fast, peer = lines_a_second(
            lines,
            lambda some: [ours.find(line) for line in some],
            lambda some: [theirs(doc) for doc in nlp.tokenizer.pipe(some)],
        )
        rows.append([name, f"{fast:,.0f}", f"{peer:,.0f}", f"{fast / peer:.1f}"])
    print_table(["Text", "dstdict", "spaCy", "Ratio"], rows)
