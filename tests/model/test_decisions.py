import json

import pytest

import dstdict
from dstdict.model.decisions import Draft, Place


def decide(action, value, phrase, slot="price"):
    draft = Draft(dstdict.Dictionary.load("d.json"))
    getattr(draft, action)(Place("slots", slot, value), phrase)
    draft.dictionary.save("d.json")


def entries(dictionary, value, slot="price"):
    return {entry.phrase: entry for entry in dictionary.slots[slot][value]}


@pytest.fixture(params=["radius", "ranked"])
def build(request, write, cli, toy_vectors):
    def run(values):
        write("o.yaml", f"slots: {{price: [{values}]}}")
        return cli(
            "build", "o.yaml", "-o", "d.json", "--vectors", toy_vectors, "--method", request.param
        ).stderr

    return run


def test_decisions_retire_and_return_with_their_value(build, decisions):
    build("cheap, expensive")
    decide("reject", "expensive", "Pricey")
    decide("accept", "expensive", "an arm and a leg")
    decided = decisions()
    assert "their decisions are kept under `retired`: expensive." in build("cheap")
    assert "+ price > expensive (new value): " in build("cheap, expensive")
    assert decisions() == decided
    assert "No entry has changed." in build("cheap, expensive")
    assert "pricey" not in dstdict.Dictionary.load("d.json").accepted()["price"]["expensive"]


def test_accepting_takes_a_phrase_from_a_sibling_unless_a_person_put_it_there(offered):
    offered({"price": {"cheap": {"fair": 0.5}, "moderate": {}, "dear": {}}})
    decide("accept", "moderate", "Fair")
    decide("accept", "dear", "fair")
    accepted = dstdict.Dictionary.load("d.json").accepted()["price"]
    assert accepted == {"cheap": [], "moderate": ["Fair"], "dear": ["fair"]}


def test_a_phrase_listed_twice_by_hand_is_decided_and_undone_as_one(listed):
    draft = Draft(before := listed({"price": {"cheap": ["budget", "low", "Budget"]}}))
    draft.reject(Place("slots", "price", "cheap"), "budget")
    assert draft.dictionary.accepted() == {"price": {"cheap": ["low"]}}
    draft.undo(list(draft.edits))
    assert draft.dictionary == before


def test_under_radius_a_rejection_pushes_its_neighbours_away(write, toy_vectors):
    source = write("o.yaml", "slots: {price: [cheap, expensive]}")
    settings = {"vectors": toy_vectors, "method": "radius", "constraints": {"wordnet": []}}
    before = entries(dstdict.build(source, "d.json", **settings), "expensive")["costly"]
    decide("reject", "expensive", "pricey")
    after = entries(dstdict.build(source, "d.json", **settings), "expensive").get("costly")
    assert after is None or after.distance > before.distance


def test_an_accepted_phrase_seeds_more_and_a_rejected_one_lowers_its_kin(write):
    source = write("o.yaml", "slots: {plan: [bronze, platinum], pet: [dog, cat]}")
    before = dstdict.build(source, "d.json", entries=30)
    decide("accept", "bronze", "beginner", "plan")
    decide("reject", "dog", "puppy", "pet")
    after = dstdict.build(source, "d.json", entries=30)
    assert "novice" not in entries(before, "bronze", "plan")
    assert "seeds" in entries(after, "bronze", "plan")["novice"].sources
    old, new = (entries(d, "dog", "pet")["puppies"].score for d in (before, after))
    assert new < old


def test_diff_lists_what_was_added_removed_and_moved(offered, cli):
    old = {"cheap": {"fair": 0.5, "mean": 0.5, "low": 0.01}, "moderate": {}, "free": {"gratis": 1}}
    offered({"price": old}).rename("old.json")
    offered({"price": {"cheap": {"low": 0.5, "cut": 0.01}, "moderate": {"fair": 0.5}}})
    assert cli("diff", "old.json", "d.json").stdout.splitlines() == [
        "+ price > cheap: low",
        "- price > cheap: mean",
        "- price > free (value gone): gratis",
        "~ price: fair: cheap -> moderate",
        "1 added, 2 removed, 1 moved.",
    ]
    found = json.loads(cli("diff", "old.json", "d.json", "--suggested", "--json").stdout)
    assert [change["phrase"] for change in found["added"]] == ["cut"]
    assert cli("diff", "d.json", "d.json").stdout == "0 added, 0 removed, 0 moved.\n"
