"""What a default build accepts unread, and how a threshold and everyday words bear on that."""

from pathlib import Path

import pytest

import dstdict
from dstdict.building import pipeline
from dstdict.model.acceptance import USUAL_PROBABILITY, needed_probability

pytestmark = pytest.mark.usefixtures("wordnet")

EVERYDAY = {"price": ["cheap", "moderate", "expensive"], "account": ["checking", "savings"]}


def accepted(dictionary):
    return {entry.key for _, _, entry in dictionary.entries() if entry.status == "accepted"}


@pytest.mark.parametrize(
    ("slot", "values", "wrong"),
    [
        ("habitats", "rocks, leaves, coops", "rock music, exit, co op"),
        (
            "cover",
            "gate, window, door, curtain",
            "departure gate, window seat, by the window, drivers door",
        ),
        ("payment", "online, in person", "distance learning, from home"),
        ("sandwich size", "small, medium", "medium pizza"),
        ("genre", "country, religious", "countries, religions"),
        ("amenity", "gas", "gases"),
        ("dish", "fried chicken", "fried chickens"),
        ("feature", "a long neck", "along neck"),
        ("subject", "parking meters", "parking metres"),
    ],
)
def test_another_domain_a_narrower_thing_or_an_odd_form_is_not_accepted(slot, values, wrong):
    assert not accepted(dstdict.build({slot: values.split(", ")})) & set(wrong.split(", "))


def test_an_irregular_verbs_forms_are_accepted_and_found():
    matcher = dstdict.Matcher(dstdict.build({"problem": ["broken", "lost", "stolen"]}))
    assert [matcher.find(text)[0].value for text in ("it broke", "it keeps breaking")] == 2 * [
        "broken"
    ]


@pytest.mark.parametrize(("language", "usual"), [("en", 0.05), ("de", 0.4)])
def test_a_released_default_threshold_is_still_the_usual_one(language, usual):
    assert needed_probability(usual, language) == USUAL_PROBABILITY


def test_a_lower_threshold_accepts_more():
    loose, usual, strict = (
        accepted(dstdict.build(EVERYDAY, threshold=t)) for t in (0.01, 0.05, 0.3)
    )
    assert loose > usual > strict


def test_show_gives_the_probability_in_words(cli):
    dstdict.build(EVERYDAY, "d.json")
    assert "almost surely right" in cli("show", "d.json", "pricey").stdout


@pytest.fixture
def everyday():
    """Whether "dear" is accepted is not the point here, so the threshold is low."""
    return dstdict.build(EVERYDAY, "d.json", threshold=0.01)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("dear bot", []),
        ("just checking on my order", []),
        ("a dear one", ["expensive"]),
        ("from checking", ["checking"]),
        ("checking account balance", ["checking"]),
        ("checking to savings", ["checking", "savings"]),
    ],
)
def test_an_everyday_word_needs_some_context(everyday, text, values):
    for matcher in (dstdict.Matcher("d.json"), dstdict.Matcher(everyday, fuzzy=True)):
        assert [match.value for match in matcher.find(text)] == values


def test_an_everyday_word_is_an_answer_as_it_stands(everyday):
    found = dstdict.Resolver(everyday).resolve("account", "checking would suit me")
    assert (found.value, found.how) == ("checking", "listed")


def test_an_export_that_fires_anywhere_names_the_everyday_words(cli):
    dstdict.build({"account": EVERYDAY["account"]}, "d.json", fresh=True)
    assert "'checking' (account" in cli("export", "d.json", "--to", "spacy", "-o", "p.jsonl").stderr
    assert "everyday" not in cli("export", "d.json", "--to", "alexa", "-o", "a.json").stderr


def test_an_edit_rebuilds_only_its_slot_and_a_cold_cache_gives_the_same(toy_vectors, monkeypatch):
    def built(cache, slots):
        monkeypatch.setenv("DSTDICT_CACHE", str(Path(cache).absolute()))
        return dstdict.build(slots, vectors=toy_vectors).to_text()

    edited, read, read_slot = EVERYDAY | {"account": ["checking", "loan"]}, [], pipeline.read_slot
    cold, _ = built("first", edited), built("second", EVERYDAY)
    monkeypatch.setattr(pipeline, "read_slot", lambda s, r: read.append(s.name) or read_slot(s, r))
    assert built("second", edited) == cold and read == ["account"]


def test_a_short_form_that_is_another_slots_value_is_not_accepted():
    food = {"food": ["pub food", "thai", "greek"]}
    assert "pub" in accepted(dstdict.build(food, threshold=0.01))
    assert "pub" not in accepted(dstdict.build(food | {"venue": ["pub", "bar"]}, threshold=0.01))
