"""Decisions outlast changes to the ontology and edits by hand."""

import json
from pathlib import Path

import pytest

import dstdict


@pytest.fixture
def build(cli, write, toy_vectors):
    def build(slots="price range: [cheap, expensive]", *flags):
        write("o.yaml", f"slots: {{{slots}}}")
        return cli("build", "o.yaml", "-o", "d.json", "--vectors", toy_vectors, *flags).stderr

    return build


def edit(change):
    stored = json.loads(Path("d.json").read_text())
    change(stored["slots"]["price range"]["expensive"])
    Path("d.json").write_text(json.dumps(stored))


def reject_pricey(entries):
    entries.append({"phrase": "Pricey", "status": "rejected"})


def test_a_rejection_added_below_the_accepted_phrase_wins(build):
    build("price range: [cheap, expensive]", "--radius", 0.2)
    assert dstdict.Matcher("d.json").find("pricey")
    edit(reject_pricey)
    assert not dstdict.Matcher("d.json").find("pricey")
    assert dstdict.Dictionary.load("d.json").accepted()["price range"]["expensive"] == ["costly"]


@pytest.mark.parametrize(
    ("slot", "value"), [("Price_Range", "EXPENSIVE"), ("pricerange", "Expensive")]
)
def test_a_rejection_holds_through_a_change_of_case_or_spacing(build, decisions, slot, value):
    build()
    edit(reject_pricey)
    assert "`retired`" not in build(f"{slot}: [cheap, {value}]")
    assert decisions() == {(value, "Pricey"): "rejected"}


def test_a_rename_says_which_decisions_it_retired(build):
    build()
    edit(reject_pricey)
    assert "price range > expensive: rejected 'Pricey'" in build("price range: [cheap, costly]")


@pytest.mark.parametrize("method", ["ranked", "radius"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("accepted", "rejected"),
        ("accepted", "suggested"),
        ("suggested", "accepted"),
        ("suggested", "rejected"),
    ],
)
def test_a_status_changed_without_reviewed_is_reported(build, method, before, after):
    slots = "price range: [cheap, expensive]"
    assert "by hand" not in build(slots, "--method", method) + build(slots, "--method", method)
    edit(lambda entries: next(e for e in entries if e["status"] == before).update(status=after))
    assert 'set it again with "reviewed": true' in build(slots, "--method", method)


def test_a_new_threshold_is_not_taken_for_an_edit(build):
    slots = "price range: [cheap, expensive]"
    assert not any(
        "by hand" in build(slots, "--threshold", cut_off) for cut_off in (0.05, 0.9, 0.0)
    )
