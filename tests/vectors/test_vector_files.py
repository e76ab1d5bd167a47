import numpy as np
import pytest

import dstdict
from dstdict import DstdictError


@pytest.mark.parametrize(
    "name", ["v.txt", "v.vec", "v.bin", "v.safetensors", "v.txt.gz", "v.bin.xz", "v.vec.bz2"]
)
def test_round_trip(toy_space, name):
    dstdict.save_vectors(toy_space, name)
    loaded = dstdict.load_vectors(name)
    assert loaded.words == toy_space.words
    np.testing.assert_array_equal(loaded.matrix, toy_space.matrix)


def test_tokens_with_spaces_are_one_token(write):
    path = write("v.txt", "a 1 0\n. . . 0.1 0.2\nno\xa0break 0 1\n")
    assert dstdict.load_vectors(path).words == ["a", ". . .", "no\xa0break"]


@pytest.mark.parametrize(
    "text",
    ["a 1 2 \nb 3 4 \n", "a 1 2\r\n\r\nb 3 4", "a\t1\t2\n b  3 4\n", "2 2\na 1 2 \r\nb 3 4\n\n"],
)
def test_spacing_makes_no_difference(write, text):
    space = dstdict.load_vectors(write("v.txt", text))
    assert (space.words, space.matrix.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


def test_numberbatch_keys_give_one_language(write):
    path = write("v.txt", "3 2\n/c/de/eis 1 0\n/c/en/ice_cream 0 1\n/c/en/tea 1 1\n")
    space = dstdict.load_vectors(path)
    assert space.words == ["ice_cream", "tea"]
    assert space.embed(["ice cream"]).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a 1 0\nb 1\n", "line 2: expected a word and 2 numbers, found 1"),
        ("a 1 0\nb 1 2 3\n", "line 2: expected a word and 2 numbers, found 3"),
        ("a 1 0\n\nb nan 0\n", "line 3: a field is not a finite number"),
        ("3 2\na 1 0\nb 0 1\n", "line 3: the first line promises 3"),
        (b"2 2\na \0\0\0\0\0\0\0\0\nb \0\0", "vector 2: is cut short"),
        ("just some words\n", "is not a vector file"),
    ],
)
def test_damage_is_placed(write, content, message):
    with pytest.raises(DstdictError, match=message):
        dstdict.load_vectors(write("v.txt", content))


def test_an_archive_cut_short(toy_space, write, tmp_path):
    dstdict.save_vectors(toy_space, "v.txt.gz")
    with pytest.raises(DstdictError, match="cannot be unpacked"):
        dstdict.load_vectors(write("cut.txt.gz", (tmp_path / "v.txt.gz").read_bytes()[:-50]))


def test_a_spacy_pipeline():
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.vocab.set_vector("tea", np.array([1, 2], "f"))
    nlp.vocab.set_vector("coffee", np.array([3, 4], "f"))
    nlp.to_disk("pipeline")
    space = dstdict.load_vectors("pipeline")
    assert dict(zip(space.words, space.matrix.tolist(), strict=True)) == {
        "tea": [1, 2],
        "coffee": [3, 4],
    }


def test_a_phrase_is_composed_from_its_words(toy_space):
    art, gallery, phrase, missing = toy_space.embed(["art", "gallery", "art gallery", "art deco"])
    np.testing.assert_allclose(phrase, (art + gallery) / np.linalg.norm(art + gallery), atol=1e-6)
    assert not missing.any()


def test_similarity_counts_covered_pairs(cli, toy_vectors, write):
    pairs = "w1\tw2\tscore\ncheap\tcheaper\t9\ncheap\tcostly\t5\ncheap\ttown\t1\ncheap\tzzz\t3\n"
    result = cli("vectors", "similarity", toy_vectors, write("b.txt", pairs), "--json")
    assert result.stdout.split() == '{ "spearman": 1.0, "pairs": 4, "covered": 3 }'.split()


def test_convert_then_neighbours(cli, toy_vectors):
    cli("vectors", "convert", toy_vectors, "-o", "v.bin")
    assert "moderately" in cli("vectors", "neighbours", "v.bin", "moderate", "-n", 1).stdout
    assert "no vector for 'zzz'" in cli("vectors", "neighbours", "v.bin", "zzz", status=2).stderr


def test_one_word_is_not_taken_for_its_letters(toy_space):
    assert list(dstdict.neighbours(toy_space, "cheap")) == ["cheap"]


def test_a_fitted_file_says_so_and_fitting_it_again_warns(cli, toy_vectors, write, monkeypatch):
    pairs = "--synonyms", write("pairs.txt", "cheap inexpensive")
    cli("vectors", "convert", toy_vectors, "-o", "raw.safetensors")
    assert (
        "already"
        not in cli("vectors", "fit", "raw.safetensors", *pairs, "-o", "f.safetensors").stderr
    )
    cli("vectors", "convert", "f.safetensors", "-o", "copy.safetensors")
    again = cli("vectors", "fit", "copy.safetensors", *pairs, "-o", "f.safetensors")
    assert "copy.safetensors has been fitted already" in again.stderr
    ontology = write("o.yaml", "slots: {price: [cheap, expensive]}")
    monkeypatch.setenv("DSTDICT_WORDNET", "none")
    built = cli("build", ontology, "--vectors", "copy.safetensors", "--method", "radius")
    assert "copy.safetensors has been fitted already" in built.stderr
