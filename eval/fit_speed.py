"""Counter-fitting's speed beside one NumPy pass over all pairs, and loading beside gensim."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from common import RECIPES, dstdict_command, measure, papers_constraints, papers_flags, print_table

import dstdict
from dstdict.lexicon.pair_files import read_pairs
from dstdict.vectors.fitting import fit_space

RUNS, BLOCK = 3, 2_048
LOAD = {
    "dstdict": "from dstdict import load_vectors as load; import polars",
    "gensim": "from gensim.models import KeyedVectors; from functools import partial; "
    "load = partial(KeyedVectors.load_word2vec_format, no_header=True)",
}
TIMED = (
    "import sys, time; t = time.perf_counter(); load(sys.argv[1]); print(time.perf_counter() - t)"
)
READ_BACK = (
    "import sys, numpy; from gensim.models import KeyedVectors; path = sys.argv[1]; "
    "read = KeyedVectors.load_word2vec_format(path, binary=path.endswith('.bin'), "
    "no_header=path.endswith('.txt')); numpy.save(path, read.vectors)"
)


def all_pairs(matrix: np.ndarray) -> None:
    for i in range(0, len(matrix), BLOCK):
        for j in range(i, len(matrix), BLOCK):
            matrix[i : i + BLOCK] @ matrix[j : j + BLOCK].T


def seconds(function: object, *arguments: object, **keywords: object) -> float:
    start = time.perf_counter()
    function(*arguments, **keywords)
    return time.perf_counter() - start


def print_fit(vectors: Path, scratch: Path) -> None:
    space = dstdict.load_vectors(vectors)
    pairs = {
        kind: [pair for path in paths for pair in read_pairs(path)]
        for kind, paths in papers_constraints().items()
    }
    command = dstdict_command("vectors", "fit", vectors, *papers_flags(), "-o", scratch / "f.txt")
    runs = [
        (
            seconds(all_pairs, space.matrix),
            seconds(fit_space, space, **pairs),
            measure(command).seconds,
        )
        for _ in range(RUNS)
    ]
    times = [median(column) for column in zip(*runs, strict=True)]
    names = "One pass over all pairs", "The fit", "The whole command, text in and out"
    rows = ([name, f"{t:.1f}", f"{t / times[0]:.2f}"] for name, t in zip(names, times, strict=True))
    print_table(["Step", "Seconds", "Ratio to the pass"], rows)


def print_beside_gensim(vectors: Path, python: str, scratch: Path) -> None:
    ours, theirs = (
        float(subprocess.check_output([interpreter, "-c", f"{LOAD[name]}; {TIMED}", vectors]))
        for name, interpreter in (("dstdict", sys.executable), ("gensim", python))
    )
    print(f"Loading: {ours:.2f} s, gensim {theirs:.1f} s: {theirs / ours:.0f} times as fast.")
    sample = dstdict.load_vectors(scratch / "f.txt").subset(range(2_000))
    for suffix in (".txt", ".vec", ".bin"):
        dstdict.save_vectors(sample, path := scratch / f"sample{suffix}")
        subprocess.run([python, "-c", READ_BACK, path], check=True)
        print(f"gensim reads our {suffix}:", np.array_equal(np.load(f"{path}.npy"), sample.matrix))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", type=Path, help="GloVe text, cut to the paper's vocabulary")
    parser.add_argument("--gensim", metavar="PYTHON", help="an interpreter that has gensim")
    parser.add_argument("--best", action="store_true", help="also time recipes/similarity.yaml")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        print_fit(arguments.vectors, Path(scratch))
        if arguments.gensim:
            print_beside_gensim(arguments.vectors, arguments.gensim, Path(scratch))
        if arguments.best:
            fit = "vectors", "fit", RECIPES / "similarity.yaml", "-o", Path(scratch, "best.txt")
            cost = measure(dstdict_command(*fit), {"DSTDICT_CACHE": f"{scratch}/cache"})
            print(f"From an empty cache: {cost.seconds:.0f} s, {cost.gigabytes:.1f} GB")
