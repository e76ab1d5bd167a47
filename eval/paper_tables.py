"""Tables 1 to 4 of the counter-fitting paper, ours beside theirs; the claim on ρ; and parity."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import data_folder, papers_constraints, print_table
from scipy.stats import rankdata

import dstdict
from dstdict.lexicon.pair_files import read_pairs, read_words
from dstdict.vectors.naming import ENGLISH_ENCODER
from dstdict.vectors.similarity import read_benchmark

SIMLEX = data_folder() / "similarity/SimLex-999.txt"
NOT_RUN = "not run"
ALL = ("WordNet−", "PPDB−", "PPDB+")
TABLE_1 = {
    "east": (
        "west, north, south, southeast, northeast",
        "eastward, eastern, easterly",
    ),
    "expensive": (
        "pricey, cheaper, costly, overpriced, inexpensive",
        "costly, pricy, overpriced, pricey, afford",
    ),
    "british": (
        "American, Australian, Britain, European, England",
        "Brits, London, BBC, UK, Britain",
    ),
}
TABLE_3 = {
    ("PPDB−",): (0.43, 0.69),
    ("PPDB+",): (0.46, 0.68),
    ("WordNet−",): (0.52, 0.74),
    ("PPDB−", "PPDB+"): (0.50, 0.69),
    ("WordNet−", "PPDB−"): (0.53, 0.74),
    ("WordNet−", "PPDB+"): (0.58, 0.74),
    ALL: (0.58, 0.74),
}
EXTREME, WRONG_BY, MENDED_WITHIN = 200, 500, 100  # ranks, as in section 4.2


def fitted(vectors: Path, names: tuple[str, ...] = ALL, **settings: object) -> dstdict.VectorSpace:
    return dstdict.fit_vectors(vectors, constraints=papers_constraints(names), **settings).space


def simlex(space: dstdict.VectorSpace | Path) -> str:
    return f"{dstdict.similarity(space, SIMLEX).spearman:.3f}"


def cut_to_vocabulary(vectors: Path, output: Path) -> Path:
    """The paper's published vocabulary lacks `expensive`, which its Table 1 has."""
    space = dstdict.load_vectors(vectors)
    wanted = {*read_words(data_folder() / "constraints/vocabulary.txt"), *TABLE_1}
    rows = [row for row, word in enumerate(space.words) if word in wanted]
    dstdict.save_vectors(space.subset(rows), output)
    return output


def print_table_1(glove: Path) -> None:
    found = [dstdict.neighbours(space, [*TABLE_1], count=5) for space in (glove, fitted(glove))]
    rows = (
        [word, when, ", ".join(other for other, _ in ours[word]), theirs]
        for word, both in TABLE_1.items()
        for when, ours, theirs in zip(("before", "after"), found, both, strict=True)
    )
    print_table(["Word", "Fitting", "Our neighbours", "The paper's"], rows)


def print_tables_2_and_3(glove: Path, paragram: Path | None) -> None:
    def row(name: str, theirs: tuple[object, object], *fit: object, **settings: object) -> list:
        ours = [
            simlex(fitted(file, *fit, **settings) if fit else file) if file else NOT_RUN
            for file in (glove, paragram)
        ]
        return [name, ours[0], theirs[0], ours[1], theirs[1]]

    def rows() -> Iterator[list]:
        yield row("Raw", (0.41, 0.69))
        yield row("Retrofitted to PPDB+", (0.53, 0.68), ("PPDB+",), fit={"method": "retrofit"})
        for names, theirs in TABLE_3.items():
            yield row(f"Counter-fitted: {', '.join(names)}", [f"{t:.2f}" for t in theirs], names)
        for rho in (0.3, 0.4):
            yield row(f"The same, ρ = {rho}", ("", ""), ALL, counter_fitting={"rho": rho})

    print_table(["Vectors", "GloVe", "The paper's", "Paragram", "The paper's"], rows())
    print(f"GloVe covers {dstdict.similarity(glove, SIMLEX).covered} of the 999 pairs.\n")


def worst_errors(vectors: Path) -> Iterator[str]:
    """False synonyms, and false antonyms. ✓ was mended; ✓✓ was, and no constraint names it."""
    before, after = dstdict.load_vectors(vectors), fitted(vectors)
    pairs = [p for p in read_benchmark(SIMLEX) if p[0] in before.index and p[1] in before.index]
    firsts, seconds, scores = zip(*pairs, strict=True)
    gold = rankdata(scores)
    old, new = (rankdata((s.embed(firsts) * s.embed(seconds)).sum(axis=1)) for s in (before, after))
    files = [path for paths in papers_constraints().values() for path in paths]
    named = {frozenset(pair) for path in files for pair in read_pairs(path)}
    for is_false in (
        (old > len(pairs) - EXTREME) & (old - gold >= WRONG_BY),
        (old <= EXTREME) & (gold - old >= WRONG_BY),
    ):
        worst = sorted(is_false.nonzero()[0], key=lambda i: -abs(old[i] - gold[i]))
        mended = {i for i in worst if abs(new[i] - gold[i]) <= MENDED_WITHIN}
        indirectly = {i for i in mended if frozenset(pairs[i][:2]) not in named}
        shown = (
            f"{firsts[i]}/{seconds[i]} {'✓' * ((i in mended) + (i in indirectly))}"
            for i in worst[:6]
        )
        yield f"{len(worst)}, {len(mended)}, {len(indirectly)}: {', '.join(map(str.strip, shown))}"


def print_parity() -> None:
    ours = fitted(data_folder() / "parity/input.txt.xz")
    theirs = dstdict.load_vectors(data_folder() / "parity/expected.txt.xz")
    cosines = (ours.embed(theirs.words) * theirs.embed(theirs.words)).sum(axis=1)
    print(f"Cosine to the authors' output: mean {cosines.mean():.5f}, least {cosines.min():.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glove", type=Path, help="GloVe Common Crawl")
    parser.add_argument("--paragram", type=Path, help="Paragram-SL999")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        glove, paragram = (
            file and cut_to_vocabulary(file, Path(scratch, f"{name}.safetensors"))
            for name, file in vars(arguments).items()
        )
        encoded = Path(scratch, "encoded.safetensors")
        dstdict.save_vectors(dstdict.load_vectors(ENGLISH_ENCODER), encoded)
        print_table_1(glove)
        print_tables_2_and_3(glove, paragram)
        files = {"GloVe": glove, "MiniLM": encoded, "Paragram": paragram}
        print_table(
            ["Vectors", "False synonyms", "False antonyms"],
            [
                *(
                    [n, *(worst_errors(file) if file else [NOT_RUN] * 2)]
                    for n, file in files.items()
                ),
                ["Paragram, in the paper", "8, 4, 1", "9, 4, 4"],
            ],
        )
    print_parity()
