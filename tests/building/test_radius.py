import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import dstdict
from dstdict.api.source import read_source

PRICES = "slots:\n  price: [cheap, moderate, expensive]\n  area: [north, south, east, west]\n"


@pytest.fixture
def build(toy_vectors, write):
    def build(text=PRICES, output=None, **settings):
        settings = {"method": "radius", "vectors": toy_vectors} | settings
        return dstdict.build(write("o.yaml", text), output, **settings)

    return build


def offered(dictionary, slot):
    return [entry.key for entries in dictionary.slots[slot].values() for entry in entries]


def test_what_is_within_the_radius_is_accepted_and_the_rest_suggested(build):
    dictionary = build(radius=0.2)
    assert set(dictionary.accepted()["price"]["expensive"]) == {"pricey", "costly"}
    for _, _, entry in dictionary.entries():
        assert entry.status == ("accepted" if entry.distance <= 0.2 else "suggested")


def test_a_phrase_has_one_value_and_shadows_none(build):
    dictionary = build(radius=0.8)
    for slot, values in dictionary.slots.items():
        phrases = offered(dictionary, slot)
        assert len(phrases) == len(set(phrases))
        assert not set(phrases) & set(values)


def test_compounds_of_siblings_are_never_offered(build):
    assert not {"southwest", "southeast", "northeast"} & set(offered(build(radius=0.8), "area"))


@pytest.mark.parametrize("values", ["increase, decrease", "increase"])
def test_opposites_stay_out(build, wordnet, values):
    accepted = build(f"slots: {{direction: [{values}]}}").accepted()["direction"]["increase"]
    assert accepted == ["increasing"]


def test_never_and_synonyms(build):
    text = "slots: {price: {values: {cheap: {synonyms: [el cheapo], never: [cheaper]}}}}"
    dictionary = build(text)
    assert dictionary.accepted()["price"]["cheap"][0] == "el cheapo"
    assert "cheaper" not in offered(dictionary, "price")


def test_values_keep_their_spelling_in_every_export(build, cli):
    values = [
        *"yes no on off null 007 12:30 c++ c# $ $$ sick_leave café =1+1".split(),
        "Sick Leave",
    ]
    build(f"slots:\n  s:\n    values: [{', '.join(values)}]", "d.json")
    for format in ("json", "label-map", "csv"):
        cli("export", "d.json", "--to", format, "-o", f"out-{format}.{format[:3]}")
    assert list(json.loads(Path("out-json.jso").read_text())["s"]) == values
    assert list(json.loads(Path("out-label-map.lab").read_text())) == values
    assert "s,'=1+1" in Path("out-csv.csv").read_text()
    assert list(read_source("out-csv.csv", None, {}).ontology.slots["s"].values) == values


def test_values_that_differ_by_case_are_no_antonyms(build):
    twice = build("slots: {price: [cheap, Cheap, expensive]}")
    once = build("slots: {price: [cheap, expensive]}")
    assert list(twice.slots["price"]) == ["cheap", "Cheap", "expensive"]
    assert twice.slots["price"]["cheap"] == once.slots["price"]["cheap"]


def test_a_value_without_a_vector_is_listed(cli, toy_vectors, write):
    write("o.yaml", "slots: {price: [cheap, zzyzx]}")
    result = cli("build", "o.yaml", "--vectors", toy_vectors)
    assert "of 'price' have no vector, so few phrases can be found for them: zzyzx" in result.stderr
    assert "zzyzx (no vector)" in cli("show", "dictionary.json").stdout


def test_rescaled_vectors_give_the_same_dictionary(build, toy_space):
    dstdict.save_vectors(dstdict.VectorSpace(toy_space.words, toy_space.matrix * 37), "big.txt")
    assert build(vectors="big.txt").slots == build().slots


def test_the_same_bytes_in_another_process_with_an_empty_cache(toy_vectors, write, tmp_path):
    write("o.yaml", PRICES)
    for run in "12":
        environment = {"PYTHONHASHSEED": run, "DSTDICT_CACHE": run, "DSTDICT_WORDNET": "none"}
        command = [
            "build",
            "o.yaml",
            "--radius",
            "0.3",
            "--vectors",
            toy_vectors,
            "-o",
            f"{run}.json",
        ]
        subprocess.run(
            [sys.executable, "-m", "dstdict", *command], env=os.environ | environment, check=True
        )
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()


def test_a_rebuild_keeps_decisions_and_retires_those_of_vanished_values(build, tmp_path):
    build(output="d.json")
    stored = json.loads((tmp_path / "d.json").read_text())
    stored["slots"]["price"]["expensive"] = [{"phrase": "pricey", "status": "rejected"}]
    (tmp_path / "d.json").write_text(json.dumps(stored))
    assert build(output="d.json").accepted()["price"]["expensive"] == ["costly"]
    assert "expensive" in build("slots: {price: [cheap]}", "d.json").retired["price"]
    assert build(output="d.json").accepted()["price"]["expensive"] == ["costly"]
    assert "pricey" in build(output="d.json", fresh=True).accepted()["price"]["expensive"]


def test_without_wordnet_the_build_says_so_and_goes_on(cli, toy_vectors, write, monkeypatch):
    monkeypatch.setenv("DSTDICT_WORDNET", "nowhere")
    result = cli("build", write("o.yaml", PRICES), "--vectors", toy_vectors)
    assert "nltk.downloader wordnet" in result.stderr
    assert dstdict.Dictionary.load("dictionary.json").built_with.inputs["wordnet"] == "missing"


def test_show_says_why(build, cli):
    build(output="d.json")
    line = cli("show", "d.json", "pricey").stdout.splitlines()[1]
    assert line.split()[:3] == ["accepted", "pricey", "distance"]
    assert "a neighbour; next nearest:" in line
    assert "Did you mean 'cheap'?" in cli("show", "d.json", "chaep", status=2).stderr


def test_dstc2_with_the_default_encoder(data, wordnet):
    dictionary = dstdict.build(data / "ontologies/ontology_dstc2.json", method="radius")
    assert len(dictionary.slots["food"]) == 91
    assert all(dictionary.slots["food"].values())
    accepted = set(dictionary.accepted()["pricerange"]["expensive"])
    assert {"pricey", "costly"} <= accepted
    assert not accepted & {"cheap", "cheaper", "inexpensive", "affordable"}


def test_a_rebuild_says_which_inputs_it_lacks(write, toy_vectors, caplog):
    pairs = {"synonyms": [write("p.txt", "cheap pricey")]}
    ontology = write("o.yaml", "slots: {price: [cheap]}")
    dstdict.build(ontology, "d.json", vectors=toy_vectors, radius=0.2, constraints=pairs)
    dstdict.build("d.json", "d.json", vectors=toy_vectors)
    assert "lacks the earlier one's constraints:" in caplog.text
