import json
import tracemalloc

import numpy as np
import pytest

import dstdict
from dstdict.lexicon.pair_files import read_pairs, read_ppdb
from dstdict.vectors.counterfitting import FitSettings, counter_fit
from dstdict.vectors.neighbours import canonical, pairs_reachable
from dstdict.vectors.space import VectorSpace, unit_length


def cosine(space, first, second):
    a, b = space.embed([first, second])
    return float(a @ b)


def test_each_term_does_its_work(toy_space):
    fit = counter_fit(toy_space, synonyms=[("table", "window")], antonyms=[("cheap", "expensive")])
    assert (
        cosine(toy_space, "cheap", "expensive")
        > 0.7
        > 0.2
        > cosine(fit.space, "cheap", "expensive")
    )
    assert cosine(fit.space, "table", "window") > 0.95
    assert cosine(fit.space, "town", "food") == pytest.approx(
        cosine(toy_space, "town", "food"), abs=1e-6
    )
    for term in ("antonym_repel", "synonym_attract"):
        assert fit.costs[term].after < fit.costs[term].before / 4
    loose = counter_fit(toy_space, antonyms=[("cheap", "expensive")], settings=FitSettings(k3=0))
    assert cosine(fit.space, "cheap", "cheaper") > cosine(loose.space, "cheap", "cheaper")


def test_an_antonym_is_no_synonym(toy_space):
    pair = [("thai", "greek")]
    assert cosine(counter_fit(toy_space, synonyms=pair, antonyms=pair).space, *pair[0]) < 0.2


def test_a_zero_vector_spoils_nothing():
    space = VectorSpace("abc", [[0, 0], [1, 0.1], [1, -0.1]])
    fitted = counter_fit(space, antonyms=[("a", "b"), ("b", "c")]).space
    assert np.isfinite(fitted.matrix).all()
    assert not fitted.matrix[0].any()


def test_the_blocked_search_finds_what_all_pairs_would():
    matrix = unit_length(np.random.default_rng(0).normal(size=(3000, 6)).astype(np.float32))
    exact = canonical(np.argwhere(matrix @ matrix.T >= 0.95))
    np.testing.assert_array_equal(pairs_reachable(matrix, np.arange(3000), 0.05), exact)


def test_memory_stays_near_the_size_of_the_vectors():
    matrix = np.random.default_rng(0).standard_normal((343_000, 48), np.float32)
    space = VectorSpace(map(str, range(len(matrix))), matrix)
    tracemalloc.start()
    counter_fit(space, antonyms=[(str(n), str(n + 1)) for n in range(0, 600, 2)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * matrix.nbytes


def test_parity_with_the_authors_tool(cli, data):
    pairs = data / "constraints"
    cli(
        *("vectors", "fit", data / "parity/input.txt.xz", "-o", "fitted.txt"),
        *("--synonyms", pairs / "ppdb_synonyms.txt"),
        *("--antonyms", pairs / "ppdb_antonyms.txt"),
        *("--antonyms", pairs / "wordnet_antonyms.txt"),
    )
    expected = dstdict.load_vectors(data / "parity/expected.txt.xz")
    ours = dstdict.load_vectors("fitted.txt").embed(expected.words)
    cosines = (ours * unit_length(expected.matrix)).sum(axis=1)
    assert cosines.mean() >= 0.999
    assert cosines.min() >= 0.98


def test_an_ontologys_phrases_join_the_space_and_repel(cli, toy_space, toy_vectors, write):
    write("o.yaml", "slots: {area: [north, north east]}")
    arguments = "--ontology", "o.yaml", "--synonyms", write("s.txt", "table window")
    result = cli("vectors", "fit", toy_vectors, *arguments, "-o", "f.txt", "--json")
    assert json.loads(result.stdout)["costs"]["antonym_repel"]["pairs"] == 2
    fitted = dstdict.load_vectors("f.txt")
    assert "north_east" in fitted.words
    assert cosine(fitted, "north", "north east") < cosine(toy_space, "north", "north east") - 0.1


def test_ppdb_gives_equivalence_and_exclusion(write):
    rows = [
        ("big", "large", "Equivalence"),
        ("big", "small", "Exclusion"),
        ("a", "b", "Independent"),
    ]
    text = "".join(f"[JJ] ||| {a} ||| {b} ||| F=1 ||| 0-0 ||| {label}\n" for a, b, label in rows)
    assert read_ppdb(write("ppdb", text)) == ([("big", "large")], [("big", "small")])


def test_pair_files_take_any_separator(write):
    text = "# a comment line\nbig large\n\nlow cost\tcheap\r\ndear;costly;\n"
    assert read_pairs(write("p.txt", text)) == [
        ("big", "large"),
        ("low cost", "cheap"),
        ("dear", "costly"),
    ]
    with pytest.raises(dstdict.DstdictError, match="line 1: expected 2 words, found 3"):
        read_pairs(write("p.txt", "one two three"))
