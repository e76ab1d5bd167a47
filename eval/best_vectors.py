"""`recipes/similarity.yaml`: what each part adds on the dev pairs, and then its test scores."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, ROOT, data_folder, print_table

import dstdict
from dstdict.api.source import read_source
from dstdict.lexicon.constraints import gather_constraints
from dstdict.lexicon.frequency import frequent_words
from dstdict.vectors.similarity import ScoredPair, read_benchmark, score_similarity

RECIPE = RECIPES / "similarity.yaml"
CONSTRAINTS = read_source(RECIPE, None, {}).recipe.constraints
CHANGES = {
    "Not fitted": {"fit": {"method": [], "map_unnamed": False}},
    "One encoder": {"fit": {"more_vectors": []}},
    "Nothing kept of the start": {"fit": {"keep": 0}},
    "No taxonomy": {"fit": {"taxonomy": 0}},
    "No Attract-Repel": {"fit": {"method": "counter-fit"}},
    "Attract-Repel alone": {"fit": {"method": "attract-repel"}},
    "The paper's constraints alone": {
        "constraints": CONSTRAINTS.model_dump(include={"synonyms", "antonyms"})
    },
}


def benchmark(name: str) -> list[ScoredPair]:
    return read_benchmark(data_folder() / f"similarity/{name}.txt")


def spearman(space: dstdict.VectorSpace, pairs: list[ScoredPair]) -> str:
    score = score_similarity(space.embed, pairs)
    return f"{score.spearman:.3f} ({score.covered:,})"


def without(pairs: list[ScoredPair], unwanted: list[tuple]) -> list[ScoredPair]:
    known = {frozenset(pair[:2]) for pair in unwanted}
    return [pair for pair in pairs if frozenset(pair[:2]) not in known]


def english() -> Iterator[list[str]]:
    simlex, constraints = benchmark("SimLex-999"), gather_constraints(CONSTRAINTS, "en")
    verbs = without(benchmark("simverb"), simlex)
    others = read_benchmark(ROOT / "eval/dev_pairs.tsv")
    unnamed = without(simlex, constraints.synonyms + constraints.antonyms)
    for name, changes in {"`similarity.yaml`": {}, **CHANGES}.items():
        space = dstdict.fit_vectors(RECIPE, **changes).space
        yield [name, *(spearman(space, pairs) for pairs in (verbs, others, simlex, unnamed))]


def other_languages() -> Iterator[list[str]]:
    """The constraints are English. Only the learned mapping can carry them to other words."""
    tests = [benchmark(f"simlex-{language}") for language in ("german", "italian")]
    words = {word.lower() for pairs in tests for pair in pairs for word in pair[:2]}
    with TemporaryDirectory() as scratch:
        vocabulary = Path(scratch, "words.txt")
        vocabulary.write_text("\n".join([*frequent_words("en", 30_000), *sorted(words)]))
        for name, fit in {
            "Raw": {"method": [], "map_unnamed": False},
            "Fitted to English pairs": {"map_unnamed": False},
            "With the learned mapping": {},
        }.items():
            alone = {"more_vectors": [], "taxonomy": 0, **fit}
            space = dstdict.fit_vectors(RECIPE, vocabulary=vocabulary, fit=alone).space
            yield [name, *(spearman(space, pairs) for pairs in tests)]


if __name__ == "__main__":
    print_table(
        ["Vectors", "SimVerb", "Dev nouns and adjectives", "SimLex-999", "Its unnamed pairs"],
        english(),
    )
    print_table(["The multilingual encoder", "German", "Italian"], other_languages())
