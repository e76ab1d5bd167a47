"""Time and memory at a usual size and at ten times it, and what bounding a slot's pairs changes."""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import ROOT, data_folder, dstdict_command, measure, papers_flags, print_table

import dstdict
from dstdict.lexicon.frequency import frequent_words
from dstdict.lexicon.wordnet import find_wordnet

Job = tuple[str, int, list[object]]


def nouns(count: int) -> list[str]:
    """Another sample in every run, so that no build of it is cached."""
    wordnet = find_wordnet()
    listed = (word for word in frequent_words("en", 50_000)[1_000:] if wordnet.senses(word))
    return random.sample(
        [w for w in listed if wordnet.synset(wordnet.senses(w)[0].synset).pos == "n"], count
    )


def build_of(slots: dict[str, list[str]], scratch: Path) -> list[object]:
    (scratch / "o.json").write_text(json.dumps({"slots": slots}))
    return ["build", scratch / "o.json", "-o", scratch / "d.json", "--fresh"]


def jobs(glove: Path, space: dstdict.VectorSpace, scratch: Path) -> Iterator[Job]:
    tenth, size = scratch / "tenth.bin", len(space)
    dstdict.save_vectors(space.subset(range(size // 10)), tenth)
    for words, file in ((size // 10, tenth), (size, glove)):
        yield (
            "Words: `vectors fit`",
            words,
            ["vectors", "fit", file, *papers_flags(), "-o", scratch / "f.bin"],
        )
    for count in (100, 1_000, 10_000):
        yield "Values in a slot: `build`", count, build_of({"item": nouns(count)}, scratch)
    for count in (10, 100):
        words = nouns(11 * count)
        slots = {words[i]: words[i + 1 : i + 11] for i in range(0, len(words), 11)}
        yield "Slots of ten values: `build`", count, build_of(slots, scratch)
    for copies in (1, 10):
        woz = data_folder() / "woz"
        corpus = {
            "train": [str(woz / "woz_train_en.json.xz")] * copies,
            "dev": str(woz / "woz_validate_en.json.xz"),
            "test": str(woz / "woz_test_en.json.xz"),
        }
        recipe = {"ontology": "ontologies/ontology_woz_en.json", "corpus": corpus}
        (scratch / "r.json").write_text(json.dumps(recipe))
        seed = random.randrange(10**6)  # so that no tracker is cached
        yield (
            "Dialogues: `evaluate`",
            600 * copies,
            ["evaluate", scratch / "r.json", "--seed", seed],
        )


def bound_rows() -> Iterator[list[object]]:
    random.seed(0)
    ontology = dstdict.Ontology.model_validate({"slots": {"item": nouns(1_000)}})
    for method in ("radius", "ranked"):
        bounded, whole = (
            {
                (value, entry.phrase)
                for _, value, entry in dstdict.build(
                    ontology, method=method, counter_fitting={"max_rivals": n}
                ).entries()
                if entry.status == "accepted"
            }
            for n in (100, 1_000)
        )
        yield [method, *(f"{len(entries):,}" for entries in (bounded, whole, bounded & whole))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glove", type=Path, help="GloVe, whole")
    glove = parser.parse_args().glove
    dstdict.build(ROOT / "ontologies/restaurant.yaml")  # what is made once is not counted
    space = dstdict.load_vectors(glove)
    print(f"The whole matrix is {space.matrix.nbytes / 1e9:.2f} GB.\n")
    with TemporaryDirectory() as scratch:
        costs = (
            (name, size, measure(dstdict_command(*job)))
            for name, size, job in jobs(glove, space, Path(scratch))
        )
        rows = ([n, f"{size:,}", f"{c.seconds:.0f}", f"{c.gigabytes:.2f}"] for n, size, c in costs)
        print_table(["What grows", "Size", "Seconds", "GB"], rows)
    print_table(["Method", "Accepted with 100 rivals", "With all", "In both"], bound_rows())
