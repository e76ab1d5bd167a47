"""Accepting, rejecting, moving and undoing on the review page."""

import json
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect
from review_page import (
    PRICES,
    SHARED,
    TWO_SLOTS,
    accepted,
    asks,
    button,
    change_entries,
    download,
    keys,
    look_up,
    says,
)

import dstdict


def test_decisions_outlast_a_reload_a_rebuild_and_an_export(
    write, cli, toy_vectors, serve, visit, decisions
):
    build = ["build", "o.yaml", "-o", "d.json", "--vectors", toy_vectors, "--radius", 0.01]
    write("o.yaml", "slots: {price: [cheap, expensive], area: [north, south]}")
    cli(*build)
    page = visit(serve("d.json"))
    look_up(page, "pricey")
    keys(page, "a", "Saved: accepted “pricey”")
    look_up(page, "cheaper")
    keys(page, "r", "Saved: rejected “cheaper”")
    look_up(page, "southern")
    keys(page, "mnor\n", "Saved: moved “southern” to north")
    look_up(page, "costly")
    keys(page, "na pretty penny\n", "Saved: added")
    look_up(page, "costly")
    keys(page, "r", "Saved: rejected “costly”")
    page.reload()
    says(page, "6 reviewed", "#total")
    keys(page, "u", "Undone and saved: rejected “costly”")
    decided = {
        ("expensive", "pricey"): "accepted",
        ("expensive", "a pretty penny"): "accepted",
        ("cheap", "cheaper"): "rejected",
        ("south", "southern"): "rejected",
        ("north", "southern"): "accepted",
    }
    assert decisions() == decided

    write("o.yaml", "slots: {price: [cheap, moderate, expensive], area: [north, south]}")
    cli(*build)
    assert decisions() == decided
    says(page, "changed elsewhere")
    look_up(page, "moderately")
    with page.expect_download() as event:
        for key in ("d", "Tab", "Enter"):
            page.keyboard.press(key)
    exported = json.loads(Path(event.value.path()).read_text())
    assert exported == dstdict.Dictionary.load("d.json").accepted()
    assert {"pricey", "a pretty penny"} <= set(exported["price"]["expensive"])
    assert "cheaper" not in exported["price"]["cheap"]


def test_the_queue_puts_the_doubtful_first_and_keeps_up_with_quick_keys(offered, visit, decisions):
    page = visit(offered(PRICES))
    expect(page.locator("#entries strong")).to_have_text(["cut", "posh", "mean", "budget"])
    keys(page, "rar", "Saved: rejected “mean”")
    assert decisions() == {
        ("cheap", "cut"): "rejected",
        ("dear", "posh"): "accepted",
        ("cheap", "mean"): "rejected",
    }


def test_the_most_heard_come_first_with_the_users_sentence(offered, visit):
    path = offered(PRICES)
    heard = {"count": 1200, "example": "a <b>budget</b> place", "sources": ["utterances"]}
    change_entries(
        {
            "budget": heard,
            "mean": {"count": 2},
            "cut": {"count": 9000, "reviewed": True, "status": "accepted"},
        }
    )
    page = visit(path)
    expect(page.locator("#entries strong")).to_have_text(["budget", "mean", "posh"])
    for where in ("#subject", "#entries"):
        says(page, "Your users said it 1,200 times, as in a <b>budget</b> place", where)
    says(page, "Where it came from: your logs.", "#subject")


def test_accepting_the_rest_shows_them_first_and_is_undone_as_one(offered, visit, decisions):
    page = visit(offered(PRICES))
    keys(page, "A", "Press it again")
    assert decisions() == {}
    keys(page, "A", "Saved: accepted 3 phrases for cheap")
    expect(page.locator("#title")).to_have_text("dear price")
    assert set(decisions().values()) == {"accepted"}
    keys(page, "u", "Undone and saved")
    assert decisions() == {}


@pytest.mark.parametrize(
    ("phrase", "typed", "wanted"),
    [("fair", "a", "cheap"), ("steep", "nfair\n", "dear"), ("fair", "mdear\n", "dear")],
    ids=["accept", "add", "move"],
)
def test_a_siblings_phrase_is_taken_only_after_asking(offered, visit, phrase, typed, wanted):
    before = (path := offered(SHARED)).read_bytes()
    page = visit(path)
    look_up(page, phrase)
    page.keyboard.type(typed)
    says(page, "It already means moderate", "#prompt")
    button(page, "Cancel").click()
    says(page, "Nothing was changed")
    asks(page, phrase)
    assert path.read_bytes() == before
    page.keyboard.type(typed)
    button(page, f"Give it to {wanted}").click()
    says(page, "It no longer means moderate")
    assert "fair" in accepted()[wanted] and accepted()["moderate"] == []
    keys(page, "u", "Undone and saved")
    assert path.read_bytes() == before


def test_a_sibling_may_keep_its_phrase_and_always_keeps_its_name(offered, visit, decisions):
    page = visit(offered(SHARED))
    look_up(page, "fair")
    page.keyboard.type("vA")
    button(page, "Keep it for moderate").click()
    says(page, "Saved: rejected “fair” for cheap")
    page.keyboard.type("nDear\n")
    says(page, "It is that value's own name", "#prompt")
    expect(page.locator("#choices button")).to_have_text(["Keep it for dear"])
    assert decisions() == {("cheap", "fair"): "rejected"}
    assert accepted()["moderate"] == ["Fair"]


def test_a_double_click_or_a_held_key_is_one_decision(offered, visit, decisions):
    page = visit(offered(TWO_SLOTS))
    button(page, "Yes, accept").dblclick(delay=60)
    for key in ("a", "Enter"):  # Enter presses the button that was clicked.
        for _ in range(4):
            page.keyboard.down(key)
        page.keyboard.up(key)
    keys(page, "r", "Saved: rejected “uptown”")
    assert [*decisions().values()].count("accepted") == 3


def test_caps_lock_does_not_accept_the_rest(offered, visit, decisions):
    page = visit(offered(PRICES))
    page.keyboard.type("v")
    page.locator("body").dispatch_event("keydown", {"key": "A", "modifierCapsLock": True})
    says(page, "Saved")
    assert decisions() == {("cheap", "cut"): "accepted"}


def test_a_phrase_is_added_with_the_mouse_and_comes_into_view(offered, visit, decisions):
    page = visit(offered({"price": {"cheap": {f"word {n}": 0.5 for n in range(70)}}}))
    for choice, phrase in (("Cancel", "a mistake"), ("Add", "a steal")):
        button(page, "Add a phrase").click()
        page.get_by_label("How else might a user say it?").fill(phrase)
        page.locator("#prompt").get_by_role("button", name=choice).click()
    asks(page, "a steal")
    expect(page.get_by_role("option", name="a steal")).to_be_in_viewport(ratio=0.9)
    assert decisions() == {("cheap", "a steal"): "accepted"}


def test_the_first_key_after_a_dialog_reaches_the_page(offered, visit):
    page = visit(offered(PRICES))
    page.keyboard.press("n")
    page.evaluate("""() => {
      document.getElementById("cancel").click();
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "j", bubbles: true}));
    }""")
    asks(page, "posh")


def test_every_one_of_fourteen_siblings_can_be_chosen(offered, visit, decisions):
    siblings = [f"dish {letter}" for letter in "abcdefghijklmn"]
    page = visit(offered({"food": {"thai": {"spicy": 0.5}} | {name: {} for name in siblings}}))
    button(page, "Move to another value").click()
    expect(page.locator("#choices button")).to_have_text(siblings)
    button(page, "dish n").click()
    says(page, "Saved: moved")
    assert decisions() == {("thai", "spicy"): "rejected", ("dish n", "spicy"): "accepted"}


def test_a_finished_slot_says_what_is_next_and_the_end_what_to_run(offered, visit, sample, cli):
    page = visit(offered(TWO_SLOTS))
    page.locator("#lists").get_by_role("button", name="price").click()
    page.keyboard.type("saaa")
    asks(page, "budget")  # What was skipped comes last.
    page.keyboard.type("aaa")  # The last two find no question to answer.
    says(page, "The slot price is finished.Next is area, with 1 question.", "#subject")
    says(page, "4 reviewed, 1 left", "#total")
    button(page, "Go on").click()
    asks(page, "uptown")
    page.keyboard.type("r")
    says(page, "Every question is answered and saved", "#subject")
    page.reload()
    command = page.locator("#subject code").inner_text().replace("YOUR_BOT", str(sample("hassil")))
    assert "cut" in cli(*command.split()[1:]).stdout


def test_the_queue_also_stops_at_the_end_of_a_slot(offered, visit):
    page = visit(offered(TWO_SLOTS))
    page.keyboard.type("jjja")
    says(page, "The slot area is finished.Next are the other slots, with 4 questions.", "#subject")
    page.keyboard.type("g")
    asks(page, "cut")


def test_a_rejected_own_name_is_explained_and_hassil_loads_the_download(offered, visit):
    import hassil

    lists = {"sick_leave": {"sick leave": 0.5, "off ill": 0.5, "off-ill": 0.5}, "holiday": {}}
    page = visit(offered({"absence": lists}))
    look_up(page, "sick leave")
    keys(page, "r", "It is the value's own name")
    look_up(page, "off-ill")
    keys(page, "r", "It is still recognised, because “off ill” is accepted")
    page.reload()
    says(page, "2 reviewed", "#total")
    look_up(page, "sick leave")
    says(page, "It is the value's own name", "#subject")
    data = yaml.safe_load(download(page, "hassil").read_text())
    data["intents"] = {"Book": {"data": [{"sentences": ["I am {absence}"]}]}}
    intents = hassil.Intents.from_dict(data)
    assert hassil.recognize("I am off ill", intents).entities["absence"].value == "sick_leave"
    assert hassil.recognize("I am sick leave", intents) is None
