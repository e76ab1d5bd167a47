"""Lines a second of our matcher and of spaCy's PhraseMatcher, tokenising included."""

import json
import lzma
import random
from collections.abc import Callable
from functools import partial
from timeit import timeit

import spacy
import wordfreq
from common import RECIPES, data_folder, print_table
from spacy.matcher import PhraseMatcher

import dstdict
from dstdict.model.tokens import is_unspaced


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


def chinese() -> tuple[dstdict.Dictionary, list[str]]:
    """Make a dictionary and lines from wordfreq's Chinese words, drawn by their frequency."""
    frequencies, chance = wordfreq.get_frequency_dict("zh", "small"), random.Random(0)
    words = [word for word in frequencies if is_unspaced(word)]
    weights = [frequencies[word] for word in words]
    lines = ["".join(chance.choices(words, weights, k=10)) + "。" for _ in range(2_000)]
    values = {word: [] for word in words[300:1_300] if len(word) > 1}
    return dstdict.Dictionary.model_validate({"language": "zh", "slots": {"词": values}}), lines


def row(name: str, dictionary: dstdict.Dictionary, lines: list[str]) -> list[str]:
    """spaCy cuts Chinese into characters, and so does less than we do: it finds no words."""
    ours = dstdict.Matcher(dictionary)
    nlp = spacy.blank(dictionary.language)
    theirs = PhraseMatcher(nlp.vocab, attr="LOWER")
    for slot, values in dictionary.accepted().items():
        for value, phrases in values.items():
            theirs.add(f"{slot}={value}", [*map(nlp.make_doc, [value, *phrases])])
    fast, peer = lines_a_second(
        lines,
        lambda some: [ours.find(line) for line in some],
        lambda some: [theirs(doc) for doc in nlp.tokenizer.pipe(some)],
    )
    return [name, f"{fast:,.0f}", f"{peer:,.0f}", f"{fast / peer:.1f}"]


if __name__ == "__main__":
    english = dstdict.build(RECIPES / "dstc2.yaml")
    rows = [row(name, english, lines) for name, lines in corpora().items()]
    rows.append(row("Chinese words at random", *chinese()))
    print_table(["Text", "dstdict", "spaCy", "Ratio"], rows)
