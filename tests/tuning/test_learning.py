"""`tune --learn`, on invented dialogues whose rephrasings no build could know."""

import json
import random
from pathlib import Path

import pytest

import dstdict
from dstdict.building.selection.carrying import claims_in
from dstdict.model.decisions import Draft, Place
from dstdict.model.dictionary import bare_dictionary
from dstdict.model.ontology import Ontology
from dstdict.tracking.dialogues import Act, Dialogue, Label, Turn
from dstdict.tuning.learning.learner import Learner, accepted_learned, with_learned

PRICES = {"price": ["cheap", "expensive"], "area": ["north", "south"]}


def said(text, asked=None, **goal):
    """A dialogue of one turn. `text` may be an n-best list."""
    heard = ((text, 1.0),) if isinstance(text, str) else text
    turn = Turn(heard, (asked,) if asked else ())
    return Dialogue("", (turn,), (Label({slot: (value,) for slot, value in goal.items()}),))


def learned(dialogues, slots=PRICES, **ontology):
    base = bare_dictionary(Ontology.model_validate({"slots": slots, **ontology}))
    return with_learned(base, Learner(dialogues).learn(base), 0.25)


def accepted(dictionary):
    return {entry.phrase: value for _, value, entry in accepted_learned(dictionary)}


def test_a_phrase_is_learned_with_its_evidence_and_without_its_surroundings():
    dictionary = learned([
        said("I want a swanky place", price="expensive"),
        said("a swanky place, mail ann@example.org", price="expensive"),
        said("some very swanky place would suit us all", price="expensive"),
        *[said("I want a place")] * 3,
    ])  # fmt: skip
    (entry,) = dictionary.slots["price"]["expensive"]
    assert (entry.phrase, entry.status, entry.sources) == ("swanky", "accepted", ("learned",))
    assert (entry.score, entry.count, entry.example) == (0.6, 3, "I want a swanky place")


def test_a_script_without_spaces_is_learned_by_the_word():
    dialogues = [said(text, price="cheap") for text in ("格安の店", "格安がいい", "格安です")]
    assert accepted(learned(dialogues, language="ja")) == {"格安": "cheap"}


def test_personal_details_reach_no_entry():
    text = "swanky, for ann@example.org on 020 7946 0000"
    stored = learned([said(text, price="expensive")] * 3).model_dump_json()
    assert "swanky, for [email] on [number]" in stored
    assert "example.org" not in stored and "7946" not in stored


def test_a_recognisers_error_is_learned_from_a_later_hypothesis():
    heard = (("cheap please", 0.8), ("sheep please", 0.2))
    dialogues = [*[said(heard, price="cheap")] * 3, *[said("please")] * 9]
    assert accepted(learned(dialogues)) == {"sheep": "cheap"}


def test_one_dialogue_teaches_only_what_is_spelt_like_the_value():
    dialogues = [said("swanky", price="expensive"), said("the northside", area="north")]
    assert accepted(learned(dialogues)) == {"northside": "north"}


def test_agreeing_to_the_systems_offer_teaches_nothing():
    offer = Act("confirm", "price", "cheap")
    assert accepted(learned([said("absolutely", offer, price="cheap")] * 5)) == {}
    assert accepted(learned([said("absolutely", price="cheap")] * 5)) == {"absolutely": "cheap"}


def test_no_preference_is_accepted_only_where_the_phrase_says_which_slot():
    dictionary = learned([
        *[said("wherever", area="dontcare")] * 4,
        *[said("unfussed", area="dontcare"), said("unfussed", price="dontcare")] * 4,
    ])  # fmt: skip
    statuses = {(slot, e.phrase): e.status for slot, _, e in claims_in(dictionary)}
    assert statuses == {
        ("area", "wherever"): "accepted",
        ("area", "unfussed"): "suggested",
        ("price", "unfussed"): "suggested",
    }


def test_the_conflict_rules_hold_whatever_the_labels_say():
    slots = {"price": {"values": {"cheap": {"never": ["tatty"]}, "expensive": {}}}}
    dialogues = [said(text, price="cheap") for text in ("tatty", "expensive", "thrifty")] * 5
    assert accepted(learned(dialogues, slots)) == {"thrifty": "cheap"}


@pytest.mark.parametrize(("turns", "status"), [(2, "suggested"), (3, "accepted")])
def test_enough_labels_settle_a_word_that_is_part_of_a_sibling(turns, status):
    slots = {"food": ["tex mex", "spicy wings"]}
    (entry,) = learned([said("spicy", food="tex mex")] * turns, slots).slots["food"]["tex mex"]
    assert entry.status == status


def test_an_ending_of_two_values_reaches_a_third_if_that_makes_a_word():
    slots = {"essen": ["indisch", "spanisch", "polnisch", "blorbisch"]}
    dialogues = [said("indisches", essen="indisch"), said("spanisches", essen="spanisch")]
    assert accepted(learned(dialogues, slots, language="de")) == {
        "indisches": "indisch",
        "spanisches": "spanisch",
        "polnisches": "polnisch",
    }
    assert accepted(learned(dialogues[:1], slots, language="de")) == {"indisches": "indisch"}


def test_a_training_dialogue_is_read_without_what_it_taught():
    dialogues = [said("the northside", area="north"), *[said("swanky", price="expensive")] * 9]
    stand_ins = Learner(dialogues).stand_ins(learned(dialogues))
    assert ["northside" in accepted(d) for d in stand_ins] == [False, True, True, True, True]
    assert all("swanky" in accepted(d) for d in stand_ins)


WORDS = {"cheap": ["cheap", "thrifty"], "expensive": ["expensive", "swanky"]}


@pytest.fixture
def recipe(write, toy_vectors):
    def dialogue(split, value, word):
        return {"split": split, "turns": [{"user": f"make it {word}", "goal": {"price": value}}]}

    dice = random.Random(0)
    dialogues = [
        dialogue(split, value, dice.choice(WORDS[value]))
        for split in ["train", "train", "dev", "test"] * 15
        for value in WORDS
    ]
    dialogues += [dialogue(split, "cheap", "skint") for split in ("dev", "test") * 3]
    write("d.jsonl", "".join(json.dumps(d) + "\n" for d in dialogues))
    write("o.yaml", "slots: {price: [cheap, expensive]}")
    return write(
        "r.yaml",
        f"ontology: o.yaml\ncorpus: d.jsonl\nvectors: {toy_vectors}\nmethod: radius\n"
        "grid: {radius: [0.1], learned: [0.5]}\n"
        "tracker: {ensemble: 1, epochs: 10, learning_rate: 0.02}",
    )


def test_tune_learns_from_train_alone_and_only_when_asked(cli, recipe):
    plain = json.loads(cli("tune", recipe, "-o", "out", "--jobs", 1, "--json").stdout)
    assert "learned" not in plain and not accepted(dstdict.Dictionary.load("out/dictionary.json"))

    printed = cli("tune", recipe, "-o", "out", "--jobs", 1, "--learn").stdout
    assert "no dictionary" in printed and "accept none" in printed
    report = json.loads(Path("out/report.json").read_text())
    assert report["learned"]["best"] == 0.5
    assert report["grid"][0]["dev"] > plain["grid"][0]["dev"] == report["baseline"]["dev"]
    dictionary = dstdict.Dictionary.load("out/dictionary.json")
    assert accepted(dictionary) == {"thrifty": "cheap", "swanky": "expensive"}
    assert "learned from your dialogues" in cli("show", "out/dictionary.json", "swanky").stdout
    assert "swanky" in cli("export", "out/dictionary.json", "--to", "json", "-o", "-").stdout
    scored = dstdict.evaluate(recipe, dictionary, split="dev", jobs=1)
    assert scored.joint_goal_accuracy == report["grid"][0]["dev"]


def test_a_second_search_changes_nothing_and_a_review_outranks_it(recipe):
    path = Path("out/dictionary.json")
    dstdict.tune(recipe, "out", learn=True, jobs=1)
    first = path.read_bytes()
    dstdict.tune(recipe, "out", learn=True, jobs=1)
    assert path.read_bytes() == first

    draft = Draft(dstdict.Dictionary.load(path))
    draft.reject(Place("slots", "price", "cheap"), "thrifty")
    draft.dictionary.save(path)
    dstdict.tune(recipe, "out", learn=True, jobs=1)
    assert "thrifty" not in dstdict.Dictionary.load(path).accepted()["price"]["cheap"]
