"""Entries of a carried source outlast a build, under the reviews and the conflict rules."""

from pathlib import Path

import pytest

import dstdict
from dstdict.building.selection.carrying import claims_in, with_entries, without_sources
from dstdict.model.decisions import Draft, Place
from dstdict.model.dictionary import Entry


@pytest.fixture
def build(cli, write, toy_vectors):
    def build(values="[cheap, expensive]", *flags):
        write("o.yaml", f"slots: {{price: {{values: {values}}}}}")
        options = ["--vectors", toy_vectors, "--radius", 0.2, *flags]
        return cli("build", "o.yaml", "-o", "d.json", *options).stderr

    build()
    return build


def add(value, phrase, status="accepted"):
    evidence = {"score": 0.9, "count": 3, "example": f"so {phrase}", "sources": ["learned"]}
    entry = Entry(phrase=phrase, status=status, reviewed=False, **evidence)
    with_entries(dstdict.Dictionary.load("d.json"), [("price", value, entry)]).save("d.json")


def claims(phrase):
    loaded = dstdict.Dictionary.load("d.json")
    lists = loaded.slots["price"] | loaded.slot_phrases["price"]
    return {value: e.status for value in lists for e in lists[value] if e.phrase == phrase}


def test_a_rebuild_changes_nothing_unless_it_is_fresh(build):
    add("cheap", "cheat")
    add("cheap", "chip", "suggested")
    add("dontcare", "all the same")
    before = Path("d.json").read_text()
    assert "No entry has changed" in build()
    assert Path("d.json").read_text() == before
    assert [claims(p) for p in ("cheat", "chip", "all the same")] == [
        {"cheap": "accepted"},
        {"cheap": "suggested"},
        {"dontcare": "accepted"},
    ]
    build("[cheap, expensive]", "--fresh")
    assert "learned" not in Path("d.json").read_text()


def test_an_import_keeps_them_too(build, cli):
    add("cheap", "cheat")
    cli("import", "o.yaml", "-o", "d.json")
    assert claims("cheat") == {"cheap": "accepted"}


def test_only_an_accepted_entry_takes_a_phrase_that_the_build_accepts(build):
    add("dontcare", "pricey", "suggested")
    assert claims("pricey") == {"expensive": "accepted"}
    add("dontcare", "pricey")
    build()
    assert claims("pricey") == {"expensive": "rejected", "dontcare": "accepted"}


def test_a_review_outranks_them(build):
    draft = Draft(dstdict.Dictionary.load("d.json"))
    draft.reject(Place("slots", "price", "cheap"), "cheat")
    draft.accept(Place("slots", "price", "expensive"), "steep")
    draft.dictionary.save("d.json")
    add("cheap", "cheat")
    add("cheap", "steep")
    assert (claims("cheat"), claims("steep")) == ({"cheap": "rejected"}, {"expensive": "accepted"})


def test_the_rules_follow_the_ontology(build):
    add("cheap", "cheat")
    add("cheap", "budget deal")
    assert "by hand" not in build("{cheap: {never: [cheat]}, expensive: , budget: }")
    assert (claims("cheat"), claims("budget deal")) == (
        {"cheap": "rejected"},
        {"cheap": "suggested"},
    )
    build()
    assert claims("cheat") == {"cheap": "suggested"}


def test_they_retire_with_their_value_and_return_with_it(build):
    add("cheap", "cheat")
    assert "price > cheap: accepted 'cheat'" in build("[moderate, expensive]")
    build("[Cheap, expensive]")
    assert claims("cheat") == {"Cheap": "accepted"}
    assert not dstdict.Dictionary.load("d.json").retired


def test_a_source_takes_back_only_what_it_alone_added_and_nobody_decided(build):
    built = dstdict.Dictionary.load("d.json")
    value, offered = next((v, e) for _, v, e in built.entries() if e.status == "suggested")
    add(value, offered.phrase)
    add("cheap", "cheat")
    add("cheap", "chip", "suggested")
    add("dontcare", "all the same")
    draft = Draft(dstdict.Dictionary.load("d.json"))
    draft.accept(Place("slots", "price", "cheap"), "chip")
    both = next(e for _, _, e in claims_in(draft.dictionary) if e.phrase == offered.phrase)
    assert both.sources == ("learned", *offered.sources)

    without_sources(draft.dictionary, ["learned"]).save("d.json")
    assert [claims(p) for p in (offered.phrase, "cheat", "chip", "all the same")] == [
        {value: "suggested"},
        {},
        {"cheap": "accepted"},
        {},
    ]
