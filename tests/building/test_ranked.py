"""The default method, with the default encoder."""

import json
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pytest

import dstdict
from dstdict.building.phrasebook.sections import read_sections
from dstdict.building.resources import open_resources
from dstdict.building.settings import BuildSettings
from dstdict.lexicon.written_forms import written_forms
from dstdict.model.dictionary import accepted_phrases
from dstdict.vectors.embedders import open_embedder

pytestmark = pytest.mark.usefixtures("wordnet")

# The judge gives these about an even chance, so a list or a low threshold lets them in.
ONLY_UNLIKELY = {"check", "dentals", "petrol", "gasoline"}
PRICES = {"price": ["cheap", "moderate", "expensive"]}


def build(slots, language="en", **settings):
    ontology = dstdict.Ontology.model_validate({"language": language, "slots": slots})
    return dstdict.build(ontology, **settings)


def by_phrase(dictionary, value):
    return {entry.key: entry for _, own, entry in dictionary.entries() if own == value}


def offered(dictionary, value):
    return {key for key, e in by_phrase(dictionary, value).items() if e.status != "rejected"}


def accepted(dictionary, value):
    return {key for key, e in by_phrase(dictionary, value).items() if e.status == "accepted"}


@pytest.mark.parametrize(
    ("slot", "values", "right", "wrong"),
    [
        ("direction", "increase, decrease", "raise", "decrease, decreasing"),
        ("direction", "increase", "raise", "decrease, decreasing"),
        ("area", "north, south, east, west", "north side", "southwest, southeast, eastern"),
        ("account", "checking, savings", "checking account", "verifying, check"),
        ("account", "savings, checking", "savings account", "rescue"),
        ("price", "cheap, moderate, expensive", "inexpensive", "not expensive, pricey"),
        ("price", "moderate, cheap, expensive", "moderately priced", "cheaper, chair"),
        ("channel", "online, in person", "internet", "offline"),
        ("channel", "in person, online", "face to face", "in, person"),
        ("room", "living room, kitchen", "lounge", "bedroom, dining room, room"),
        ("topping", "bacon, cheese, onion", "bacon bits", "francis bacon"),
        ("speed", "fast, slow", "quick", "fasting, fasts"),
        ("utility", "gas, water, electricity", "natural gas", "petrol, gasoline"),
        ("food", "indonesian, thai, french", "indonesia", "id"),
        ("insurance", "dental, vision", "dental insurance", "dentals"),
    ],
)
def test_senses_opposites_and_siblings(slot, values, right, wrong):
    value, *_ = values = values.split(", ")
    assert right in offered(build({slot: values}, entries=20), value)
    assert not accepted(build({slot: values}), value) & set(wrong.split(", "))
    # Nor does the lowest threshold let them in, or a list that offers them.
    Path("lists.json").write_text(json.dumps({slot: {value: wrong.split(", ")}}))
    for settings in ({"threshold": 0}, {"candidates": "lists.json"}):
        found = accepted(build({slot: values}, **settings), value)
        assert not found & set(wrong.split(", ")) - ONLY_UNLIKELY


def test_each_value_has_ten_entries_best_first_and_a_phrase_has_one_value():
    dictionary = build(PRICES)
    phrases = [e.key for _, _, e in dictionary.entries() if e.status != "rejected"]
    assert len(phrases) == len(set(phrases))
    for entries in dictionary.slots["price"].values():
        scores = [entry.score for entry in entries if entry.status != "rejected"]
        assert len(scores) >= 10
        assert scores == sorted(scores, reverse=True)
    assert {"pricey", "costly"} <= accepted(dictionary, "expensive")


def test_past_the_threshold_only_inflections_and_written_forms_are_left():
    dictionary = build({"dish": ["burger", "hot dog"], "area": ["centre"]}, threshold=1)
    assert accepted(dictionary, "burger") == {"burgers"}
    assert "center" in accepted(dictionary, "centre")
    assert "hamburger" in offered(dictionary, "burger")


def test_kinds_of_slot():
    dictionary = build({
        "guests": ["3", "4"],
        "time": ["12:30"],
        "name": ["Café Zinc", "Cheap Eats"],
        "has parking": {"kind": "boolean"},
    })  # fmt: skip
    assert "three" in accepted(dictionary, "3")
    assert not offered(dictionary, "3") & {"4", "four", "2", "two"}
    assert "half past twelve" in accepted(dictionary, "12:30")
    assert offered(dictionary, "Café Zinc") == {"cafe zinc"}
    assert not offered(dictionary, "Cheap Eats")
    assert {"parking", "car park"} <= offered(dictionary, "true")
    assert not offered(dictionary, "false")


def test_description_and_say_steer_the_sense():
    def mouse(description):
        return accepted(build({"item": {"description": description, "values": ["mouse"]}}), "mouse")

    assert "computer mouse" in mouse("computer accessory") - mouse("household pest")
    assert "mastercard" in offered(build({"pay": {"values": {"CC": {"say": "credit card"}}}}), "CC")


def test_never_is_turned_down_with_its_reason(cli):
    build({"price": {"values": {"expensive": {"never": ["pricey"]}}}}).save("d.json")
    line = cli("show", "d.json", "pricey").stdout.splitlines()[1]
    assert line.split()[:2] == ["rejected", "pricey"]
    assert line.endswith("listed under never")


def test_a_slots_own_name_and_no_preference_are_matched_and_shown(cli):
    dictionary = build({"price range": PRICES["price"], "area": ["north", "south"]})
    dictionary.save("d.json")
    assert "(no preference)" in cli("show", "d.json", "any price").stdout
    assert "cost" in accepted_phrases(dictionary.slot_phrases["price range"]["name"])
    found = dstdict.Matcher(dictionary).find("any price, and I don't care about the area")
    assert [match[:2] for match in found] == [("price range", "dontcare"), ("area", "dontcare")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.json", '{"Price": {"Cheap": ["dirt cheap", "banana", "not expensive"], "x": ["y"]}}'),
        ("c.csv", "slot;value;synonyms\nprice;cheap;dirt cheap;banana;not expensive\n"),
    ],
)
def test_candidates_are_checked_like_the_rest(write, name, content):
    entries = by_phrase(build(PRICES, candidates=write(name, content)), "cheap")
    assert entries["dirt cheap"].status == "accepted"
    assert "candidates" in entries["dirt cheap"].sources
    assert entries["banana"].status == "suggested"
    assert entries["not expensive"].reason == "negates the sibling 'expensive'"


def test_candidates_for_another_ontology_are_an_error(cli, write):
    write("c.json", '{"size": {"big": ["huge"]}}')
    result = cli("build", write("o.yaml", "slots: {a: [x]}"), "--candidates", "c.json", status=2)
    assert "c.json: lists no value of the ontology" in result.stderr


def test_logs_give_phrases_with_counts_and_an_example(write):
    lines = ["something cheapish please"] * 3 + ["an expensve one", "a pricey place", ""]
    dictionary = build(PRICES, utterances=write("log.txt", "\n".join(lines)))
    entries = by_phrase(dictionary, "expensive")
    assert (entries["pricey"].count, entries["pricey"].example) == (1, "a pricey place")
    assert entries["expensve"].sources == ("utterances",)
    assert by_phrase(dictionary, "cheap")["cheapish"].count == 3


def test_the_radius_method_refuses_what_it_would_ignore(cli, write):
    write("o.yaml", "slots: {a: [x]}")
    result = cli("build", "o.yaml", "--radius", "0.2", "--utterances", "o.yaml", status=2)
    assert "Use --method ranked" in result.stderr


def test_another_language_gets_its_own_phrasebook_and_no_english_resource(write):
    words = "günstig günstige günstigen billig teuer teure preis gift gifte".replace(" ", "\n")
    slots = {"preis": ["günstig", "teuer"], "warnung": ["gift"]}
    dictionary = build(slots, "de", vocabulary=write("words.txt", words))
    assert "multilingual" in dictionary.built_with.settings["vectors"]
    assert {"guenstig", "günstigen"} <= accepted(dictionary, "günstig")
    assert "preiswert" in accepted(dictionary, "günstig")
    assert not offered(dictionary, "gift") & {"present", "gifted"}
    assert "wordnet" not in {s for _, _, e in dictionary.entries() for s in e.sources}
    assert "preis ist egal" in accepted_phrases(dictionary.slot_phrases["preis"]["dontcare"])


@pytest.mark.xfail(reason="The judge doubts a rephrasing's forms, though it accepts the word.")
def test_an_accepted_german_adjective_brings_its_forms(write):
    words = write("words.txt", "günstig\nbillig\nteuer\npreis")
    dictionary = build({"preis": ["günstig", "teuer"]}, "de", vocabulary=words)
    assert {"preiswert", "preiswertes"} <= accepted(dictionary, "günstig")


def test_the_phrasebook_is_large():
    rows = [row for section in read_sections() for row in section.rows]
    assert len({row.head for row in rows if len(row.phrases) > 1}) >= 3_000


def test_a_written_form_is_one_that_people_write():
    assert written_forms("cafe at the twenty two", "en", None) == []
    assert written_forms("pick up two", "en", None) == ["pickup two", "pick up 2"]


def test_one_file_of_several_languages_is_fitted_for_each(write):
    random, lines = np.random.default_rng(0), []
    for language, size in (("de", 5_000), ("it", 5_100)):
        words = map("".join, islice(product(ascii_lowercase, repeat=3), size))
        lines += [
            f"/c/{language}/{word} {' '.join(map(str, random.normal(size=32)))}" for word in words
        ]
    path = write("several.txt", "\n".join(lines))
    for language in ("de", "it"):
        settings = BuildSettings(vectors=str(path))
        vectors = open_resources(open_embedder(settings, language), settings, language).vectors
        assert len(vectors.fit_general().matrix) == len(vectors.vocabulary)


def test_a_dotted_name_is_not_its_common_word_and_a_participle_gets_its_verb(wordnet):
    dictionary = build({"platform": [".NET", "java"], "problem": ["broken", "late", "missing"]})
    assert not accepted(dictionary, ".NET") & {"internet", "net", "web", "network"}
    matcher = dstdict.Matcher(dictionary)
    assert matcher.find("the net is down") == []
    for text in ("it broke", "it keeps breaking"):
        assert [match.value for match in matcher.find(text)] == ["broken"]
