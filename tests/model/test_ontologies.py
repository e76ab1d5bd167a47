import json

import pytest
from conftest import ROOT

from dstdict import DstdictError
from dstdict.api.source import read_source


def read(path):
    return read_source(path, None, {}).require_ontology()


def values(ontology):
    return {name: list(slot.values) for name, slot in ontology.slots.items()}


def test_every_yaml_scalar_is_text(write):
    path = write("o.yaml", "slots:\n  s:\n    values: [yes, no, on, off, null, 007, 12:30]")
    assert values(read(path)) == {"s": ["yes", "no", "on", "off", "null", "007", "12:30"]}


def test_kinds(write):
    text = """slots:
      venue name: [Zinc]
      wifi: [true, false]
      power: [on, off]
      parking: {kind: boolean}
      surname: [a, b]
    """
    kinds = [slot.kind for slot in read(write("o.yaml", text)).slots.values()]
    assert kinds == ["names", "boolean", "categorical", "boolean", "categorical"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("slots:\n  a: [x]\n  a: [y]", "o.yaml, line 3: 'a' was already given on line 2"),
        ("slots:\n  a:\n    valeus: [x]", "line 3.*Did you mean 'values'"),
        ("slots:\n  a:\n    values:\n      x: {synonym: [y]}", "line 4.*Did you mean 'synonyms'"),
        ("slots:\n  a: [x", "line 3: not valid YAML"),
        ("slots:\n  a: []", "no slot has values"),
        ("", "is empty"),
        ("ontology: other.yaml", "line 1.*'other.yaml' was not found"),
        ("vectors: a/b\nraduis: 0.2", "line 2.*Did you mean 'radius'"),
        ("vectors: a/b\nradius: wide", "line 2.*should be a number"),
        ("vectors: a/b\nversion: 2", "has version 2.*Upgrade"),
        ("slots: " + "[" * 100_000, "line 1.*nest"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "aliases expand past",
        ),
    ],
    ids=lambda case: case[:30],
)
def test_faults_name_their_place_and_remedy(write, text, message):
    with pytest.raises(DstdictError, match=message):
        read(write("o.yaml", text))


CSV = "slot,value,synonyms\nprice,cheap,budget,low cost\nprice,dear\ndrink,café\n"


@pytest.mark.parametrize(
    "content",
    [
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.encode("cp1252"),
        CSV.replace(",", ";").replace("\n", "\r\n"),
        CSV.replace(",", "\t"),
        "Our lists\n\n" + CSV.replace("slot,value", "Slot, Value ").replace("\n", ",,\n,,\n"),
        CSV.replace("é", "e\u0301").replace("low cost", "low\xa0cost"),
    ],
)
def test_csv_as_people_save_it(write, content):
    clean = read(write("clean.csv", CSV))
    assert clean.slots["price"].values["cheap"].synonyms == ("budget", "low cost")
    assert read(write("saved.csv", content)) == clean


def test_multiwoz_values_are_split_and_dontcare_dropped(write):
    listed = {"hotel-semi-area": ["north|east", "west>centre", "dontcare"]}
    path = write("o.json", json.dumps(listed))
    assert values(read(path)) == {"hotel-semi-area": ["north", "east", "west", "centre"]}


def test_schema_guided_slots_are_named_by_service(write):
    slots = [
        {"name": "seats", "is_categorical": True, "possible_values": ["1", "2"]},
        {"name": "city", "is_categorical": False, "possible_values": []},
    ]
    path = write("o.json", json.dumps([{"service_name": "Bus_1", "slots": slots}]))
    assert list(read(path).filled_slots) == ["Bus_1.seats"]


def test_a_flag_overrides_its_recipe(write):
    write("r/o.yaml", "slots: {a: [x]}")
    path = write("r/r.yaml", "ontology: o.yaml\nradius: 0.3\ntracker: {ensemble: 2, seed: 1}")
    recipe = read_source(path, None, {"radius": 0.1, "tracker": {"seed": 5}}).recipe
    assert (recipe.radius, recipe.tracker.ensemble, recipe.tracker.seed) == (0.1, 2, 5)


@pytest.mark.parametrize("name", ["restaurant", "tourist", "banking", "smart-home", "demo"])
def test_shipped_recipes_need_no_data_folder(name, monkeypatch):
    monkeypatch.delenv("DSTDICT_DATA", raising=False)
    assert len(read(ROOT / "recipes" / f"{name}.yaml").slots) >= 7


def test_the_public_ontologies_are_read_as_they_are(data):
    found = {path.stem: read(path) for path in (data / "ontologies").iterdir()}
    assert len(found["ontology_dstc2"].slots["food"].values) == 91
    assert found["ontology_dstc3"].slots["hastv"].kind == "boolean"
    assert list(found["ontology_woz_de"].slots) == ["essen", "preisklasse", "gegend"]
    assert found["ontology_woz_it"].language == "it"
    assert "Restaurants_1.price_range" in found["sgd_schema"].slots


def test_a_flag_may_name_half_of_an_endpoint_or_a_file_of_the_data_folder(write):
    path = write("r.yaml", "chat: {url: 'http://localhost/v1', model: a}")
    words = write("data/words.txt", "cheap")
    recipe = read_source(path, "data", {"chat": {"model": "b"}, "vocabulary": "words.txt"}).recipe
    assert (recipe.chat.url, recipe.chat.model) == ("http://localhost/v1", "b")
    assert recipe.vocabulary == words.absolute()


@pytest.mark.parametrize(
    "flags",
    [
        {"radius": 0.1, "threshold": 0.1},
        {"radius": 0.1, "method": "ranked"},
        {"threshold": 0.1, "method": "radius"},
    ],
)
def test_a_cut_off_of_another_method_is_refused(flags):
    with pytest.raises(DstdictError, match="--radius is for"):
        read_source(None, None, flags)
