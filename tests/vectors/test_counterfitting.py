import json
import tracemalloc

import numpy as np
import pytest

import dstdict
from dstdict.lexicon.pair_files import read_pairs, read_ppdb
from dstdict.vectors.counterfitting import CounterFitSettings, Objective
from dstdict.vectors.engines import NumpyEngine, TorchEngine
from dstdict.vectors.fitting import Methods, fit_space
from dstdict.vectors.neighbours import canonical, nearest, pair_cosines
from dstdict.vectors.screens import ByteScreen
from dstdict.vectors.search import Search
from dstdict.vectors.space import VectorSpace, unit_length


def cosine(space, first, second):
    a, b = space.embed([first, second])
    return float(a @ b)


def test_each_term_does_its_work(toy_space):
    fit = fit_space(toy_space, synonyms=[("table", "window")], antonyms=[("cheap", "expensive")])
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
    loose = fit_space(
        toy_space, antonyms=[("cheap", "expensive")], settings=CounterFitSettings(k3=0)
    )
    assert cosine(fit.space, "cheap", "cheaper") > cosine(loose.space, "cheap", "cheaper")


def test_an_antonym_is_no_synonym(toy_space):
    pair = [("thai", "greek")]
    assert cosine(fit_space(toy_space, synonyms=pair, antonyms=pair).space, *pair[0]) < 0.2


def test_a_zero_vector_spoils_nothing():
    space = VectorSpace("abc", [[0, 0], [1, 0.1], [1, -0.1]])
    fitted = fit_space(space, antonyms=[("a", "b"), ("b", "c")]).space
    assert np.isfinite(fitted.matrix).all()
    assert not fitted.matrix[0].any()


@pytest.mark.parametrize("engine", [NumpyEngine, lambda: TorchEngine("cpu")])
@pytest.mark.parametrize("queries", [1, 10**6], ids=["whole", "sketched"])
def test_every_fast_search_finds_what_all_pairs_would(engine, queries):
    random = np.random.default_rng(0)
    points = random.normal(size=(2_500, 128)) * 0.95 ** np.arange(128)
    points[:500] = points[-500:] + 0.3 * points[:500]  # These lie on both sides of the radius.
    matrix = unit_length(points.astype(np.float32))
    matrix[7] = 0
    near = canonical(np.argwhere(matrix @ matrix.T >= 0.94))
    exact = near[pair_cosines(matrix, near) >= 0.95]
    search = Search(matrix, 0.05, queries, engine())
    assert len(exact) > 100 and (search.screen.rows([0]).shape[1] < 128) == (queries > 1)
    np.testing.assert_array_equal(search.reachable(np.arange(2_500)), exact)


@pytest.mark.parametrize("size", [400, 2_000])
@pytest.mark.parametrize("count", [1, 7, 400])
def test_the_nearest_rows_are_those_of_a_full_sort(count, size):
    matrix = unit_length(np.random.default_rng(0).normal(size=(size, 8)).astype(np.float32))
    expected = np.argsort(-(matrix[:20] @ matrix.T), axis=1, kind="stable")[:, :count]
    np.testing.assert_array_equal(nearest(matrix[:20], matrix, count)[0], expected)


def test_torch_takes_the_same_steps_as_numpy():
    """This is the code that runs on a GPU."""
    random = np.random.default_rng(0)
    start = unit_length(random.normal(size=(50, 8)).astype(np.float32))
    terms = tuple(canonical(random.integers(50, size=(30, 2))) for _ in range(3))
    results = [start.copy(), start.copy()]
    for matrix, engine in zip(results, (NumpyEngine(), TorchEngine("cpu")), strict=True):
        Objective(start, terms, CounterFitSettings()).descend(matrix, engine)
    assert np.abs(results[0] - start).max() > 0.3
    np.testing.assert_allclose(*results, atol=1e-4)


def test_a_device_that_is_not_there_is_refused(cli, toy_vectors, write):
    arguments = "--synonyms", write("s.txt", "table window"), "-o", "f.txt", "--device", "cuda:99"
    assert "Try --device cpu" in cli("vectors", "fit", toy_vectors, *arguments, status=2).stderr


def test_retrofitting_reaches_the_papers_fixed_point(cli, write):
    write("v.txt", "a 1 0\nb 0 1\nc -1 0\n")
    cli(
        "vectors",
        "fit",
        "v.txt",
        "--synonyms",
        write("s", "a b"),
        "--method",
        "retrofit",
        "-o",
        "f.txt",
    )
    # a = (a₀ + b) / 2 and b = (b₀ + a) / 2
    expected = unit_length(np.array([[2, 1], [1, 2], [-1, 0]], np.float32))
    np.testing.assert_allclose(dstdict.load_vectors("f.txt").matrix, expected, atol=2e-3)


def test_attract_repel_sets_pairs_against_their_batch():
    space = VectorSpace(map(str, range(80)), np.random.default_rng(0).normal(size=(80, 32)))
    pairs = [(str(n), str(n + 1)) for n in range(0, 80, 2)]
    methods = Methods(method="attract-repel", attract_repel={"epochs": 40, "anchor": 0})
    fitted = fit_space(space, synonyms=pairs[:20], antonyms=pairs[20:], methods=methods).space
    cosines = fitted.matrix @ fitted.matrix.T - 2 * np.eye(80)
    assert np.array_equal(cosines[:40, :40].argmax(axis=1), np.arange(40) ^ 1)
    assert max(cosine(fitted, *pair) for pair in pairs[20:]) < -0.2


def test_a_mapping_carries_the_fit_to_words_that_no_pair_names():
    stems = np.random.default_rng(0).normal(size=(200, 8))
    signed = np.vstack([np.insert(stems, 0, sign, axis=1) for sign in (1, -1)])
    space = VectorSpace([f"{prefix}{n}" for prefix in ("", "un") for n in range(200)], signed)
    antonyms = [(f"{n}", f"un{n}") for n in range(1, 200)]
    plain, mapped = (
        fit_space(
            space,
            antonyms=antonyms,
            settings=CounterFitSettings(k3=0),
            methods=Methods(map_unnamed=m),
        )
        for m in (False, True)
    )
    assert cosine(mapped.space, "0", "un0") < 0.2 < 0.4 < cosine(plain.space, "0", "un0")


def test_some_of_the_start_can_be_kept(write):
    write("v.txt", "a 2 0\nb 0 2\n")
    settings = {"constraints": {"synonyms": write("s", "a b")}, "counter_fitting": {"steps": 200}}
    kept = dstdict.fit_vectors("v.txt", fit={"keep": 1}, **settings).space
    assert cosine(kept, "a", "b") == pytest.approx(0.5**0.5, abs=1e-3)


def test_sources_and_wordnets_hierarchy_are_combined(wordnet, write):
    write("v.txt", "robin 1 0 0\nsparrow 0 1 0\nhammer 0 0 1\n")
    write("w.txt", "robin 1 0\nhammer 1 0\n")
    recipe = "vectors: v.txt\nconstraints: {wordnet: []}\nfit: {%s, dimensions: 3}"
    fitted = dstdict.fit_vectors(write("r.yaml", recipe % "more_vectors: [w.txt]")).space
    assert cosine(fitted, "robin", "hammer") == pytest.approx(0.5, abs=1e-5)
    fitted = dstdict.fit_vectors(write("r.yaml", recipe % "taxonomy: 1")).space
    assert fitted.matrix.shape == (3, 3)
    assert cosine(fitted, "robin", "sparrow") > cosine(fitted, "robin", "hammer") + 0.1


def test_a_slots_pairs_are_bounded():
    space = VectorSpace(map(str, range(500)), np.random.default_rng(0).normal(size=(500, 8)))
    fit = fit_space(
        space, siblings=[space.words], settings=CounterFitSettings(max_rivals=10, steps=0)
    )
    assert 500 * 10 / 2 <= fit.costs["antonym_repel"].pairs <= 500 * 10


def test_memory_stays_near_the_size_of_the_vectors():
    matrix = np.random.default_rng(0).standard_normal((343_000, 48), np.float32)
    space = VectorSpace(map(str, range(len(matrix))), matrix)
    tracemalloc.start()
    fit_space(space, antonyms=[(str(n), str(n + 1)) for n in range(0, 600, 2)])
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
    assert json.loads(result.stdout)["costs"]["antonym_repel"]["pairs"] == 1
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


def test_what_a_fit_cannot_use_is_pointed_out(cli, write, toy_vectors):
    pairs, ontology = (
        write("p.txt", "cheap zzz\ncheap pricey"),
        write("o.yaml", "slots: {a: [qqq]}"),
    )
    fit = "vectors", "fit", toy_vectors, "--antonyms", pairs, "-o", "v.txt"
    said = cli(*fit, "--ontology", ontology).stderr
    assert "1 of 2 pairs are left out, as these words have no vector: zzz" in said
    assert "no vector: qqq" in said
    assert "No pair could be used" not in said
    assert "No pair could be used" in cli(*fit, "--method", "retrofit").stderr


@pytest.mark.parametrize("dimensions", [2, 16, 150])
def test_rounding_to_bytes_loses_no_pair_and_passes_few_others(dimensions, monkeypatch):
    monkeypatch.setattr("dstdict.vectors.engines._PART", 150)
    vectors = np.random.default_rng(0).normal(size=(400, dimensions)) / np.arange(1, dimensions + 1)
    vectors = unit_length(vectors.astype(np.float32))
    screen, rows = ByteScreen(vectors, 0.8), np.arange(400)
    passed = screen.passing(screen.rows(rows), screen.columns(rows))
    cosines = (vectors @ vectors.T).ravel()
    assert set(np.flatnonzero(cosines >= 0.8)) <= set(passed)
    assert cosines[passed].min() > 0.7
