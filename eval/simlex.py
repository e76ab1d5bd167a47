"""SimLex-999 before and after counter-fitting with the paper's constraints, and parity."""

import argparse
from pathlib import Path

from common import data_folder, print_table

import dstdict

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "vectors", type=Path, help="GloVe Common Crawl, cut to the paper's vocabulary"
    )
    vectors, data = parser.parse_args().vectors, data_folder()
    constraints = {
        "synonyms": [data / "constraints/ppdb_synonyms.txt"],
        "antonyms": [data / f"constraints/{name}_antonyms.txt" for name in ("ppdb", "wordnet")],
    }
    spaces = {
        "Raw": vectors,
        "Counter-fitted": dstdict.fit_vectors(vectors, constraints=constraints).space,
    }
    scores = {
        n: dstdict.similarity(s, data / "similarity/SimLex-999.txt") for n, s in spaces.items()
    }
    rows = ([name, f"{score.spearman:.3f}", score.covered] for name, score in scores.items())
    print_table(["Vectors", "Spearman", "Pairs covered"], rows)

    ours = dstdict.fit_vectors(data / "parity/input.txt.xz", constraints=constraints).space
    theirs = dstdict.load_vectors(data / "parity/expected.txt.xz")
    cosines = (ours.embed(theirs.words) * theirs.embed(theirs.words)).sum(axis=1)
    print(f"Cosine to the authors' output: mean {cosines.mean():.5f}, least {cosines.min():.3f}")
