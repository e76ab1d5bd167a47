import json
import shutil
import signal
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import yaml
from playwright.sync_api import expect, sync_playwright
from review_page import (
    CLIPPED,
    PHONE,
    accessibility_faults,
    asks,
    button,
    change_entries,
    download,
    keys,
    look_up,
    says,
    search,
    served_in_a_thread,
    set_hidden,
)

import dstdict

PRICES = {"price": {"cheap": {"budget": 0.5, "cut": 0.045, "mean": 0.01}, "dear": {"posh": 0.2}}}
TWO_SLOTS = PRICES | {"area": {"north": {"uptown": 0.4}, "south": {}}}
SHARED = {"price": {"cheap": {"fair": 0.01}, "moderate": {"Fair": 0.5}, "dear": {"steep": 0.5}}}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or pytest.skip("needs Chromium: apt-get install chromium")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a tab on a server or a file. No tab may raise an error, or ask another host."""
    context, faults = browser.new_context(), []

    def open_tab(target):
        server = (
            servers.enter_context(served_in_a_thread(target))
            if isinstance(target, Path)
            else target
        )
        page, own = context.new_page(), f"http://{urlsplit(server.address).netloc}/"
        page.on("pageerror", faults.append)
        page.on("request", lambda r: own in r.url or faults.append(r.url))
        page.goto(server.address)
        says(page, "left", "#total")
        return page

    with ExitStack() as servers:
        yield open_tab
        context.close()
    assert faults == []


def accepted():
    return dstdict.Dictionary.load("d.json").accepted()["price"]


# Deciding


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


# When saving fails, and when others change the file


def test_a_decision_is_kept_while_the_server_is_stopped(offered, serve, visit, decisions):
    server = serve(path := offered(PRICES))
    page = visit(server)
    server.process.kill()
    server.process.wait()
    page.keyboard.type("ar")
    says(page, "2 answers not saved: accepted “cut” for cheap; rejected “posh”", "#unsaved")
    says(page, "0 reviewed", "#total")
    button(page, "Download").click()
    says(page, "Not downloaded", "#downloaded")
    visit(serve(path))
    says(page, "Saved: rejected “posh”")
    expect(page.locator("#unsaved")).to_be_empty()
    assert decisions() == {("cheap", "cut"): "accepted", ("dear", "posh"): "rejected"}


def test_a_new_tab_saves_what_a_closed_one_could_not(offered, visit, decisions):
    with served_in_a_thread(offered({"price": {"cheap": {"cut": 0.5}}})) as server:
        page = visit(server)
        page.route("**/api/decide", lambda route: route.abort())
        page.keyboard.type("a")
        says(page, "answered, but not saved yet", "#subject")
        page.close()
        says(visit(server), "Saved: accepted “cut”")
    assert decisions() == {("cheap", "cut"): "accepted"}


def test_a_server_that_hangs_is_not_taken_to_have_saved(offered, serve, visit):
    page = visit(server := serve(offered(PRICES)))
    server.process.send_signal(signal.SIGSTOP)
    page.keyboard.type("a")
    says(page, "1 answer not saved", "#unsaved")
    server.process.send_signal(signal.SIGCONT)
    says(page, "Saved: accepted “cut”")


def test_a_failed_write_loses_no_decision_and_no_undo(offered, serve, visit, decisions):
    page = visit(server := serve(offered(PRICES)))
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    keys(page, "a", "Saved: accepted “cut”")
    process.rlimit(psutil.RLIMIT_FSIZE, (100, usual[1]))
    keys(page, "u", "Not undone")
    page.keyboard.type("rr")
    says(page, "cannot be written", "#unsaved")
    keys(page, "u", "Undone before it was saved: rejected “mean”")
    assert decisions() == {("cheap", "cut"): "accepted"}
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    says(page, "Saved: rejected “posh”")
    assert decisions() == {("cheap", "cut"): "accepted", ("dear", "posh"): "rejected"}
    keys(page, "uu", "Undone and saved: accepted “cut”")
    assert decisions() == {}


def test_a_decision_in_one_tab_stands_against_another_that_has_not_seen_it(
    offered, visit, decisions
):
    with served_in_a_thread(offered(PRICES)) as server:
        first, second = visit(server), visit(server)
        second.keyboard.type("v")
        set_hidden(second, True)
        keys(first, "r", "Saved: rejected “cut”")
        keys(
            second, "A", "accepted 2 phrases for cheap. The answer given elsewhere stands for “cut”"
        )
        says(first, "3 reviewed", "#total")
    assert decisions()["cheap", "cut"] == "rejected"
    assert accepted()["cheap"] == ["budget", "mean"]


def test_a_tab_that_wakes_after_a_rebuild_shows_the_new_file(offered, visit, decisions):
    page = visit(offered(PRICES))
    page.keyboard.type("v")
    set_hidden(page, True)
    offered({"price": {"low": {"thrifty": 0.5}, "dear": {}}})
    set_hidden(page, False)
    says(page, "changed elsewhere")
    asks(page, "thrifty")
    keys(page, "a", "Saved")
    assert decisions() == {("low", "thrifty"): "accepted"}


# Finding


def test_search_puts_the_exact_phrase_first_and_forgives(offered, visit):
    cheap = {f"café {n}": 0.5 for n in range(50)} | {"low-cost": 0.5, "Café": 0.5, "$": 0.5}
    page = visit(offered({"price": {"cheap": cheap, "dear": {"café": 0.5}, "free_of_charge": {}}}))
    for query, first in [("café", "café"), ("CAFE", "Café"), ("low cost", "low-cost"), ("$", "$")]:
        search(page, query)
        asks(page, first)
    search(page, "qzx")
    says(page, "Nothing found for “qzx”", "#subject")
    search(page, "free of charge")
    page.get_by_role("option", name="The value free_of_charge").click()
    says(page, "free_of_charge has no phrases yet", "#subject")
    keys(page, "ngratis\n", "Saved: added “gratis” to free_of_charge")


def test_a_sentence_follows_each_decision_and_the_slot_in_view(offered, visit):
    page = visit(offered(TWO_SLOTS))
    page.keyboard.type("vtnot posh, uptown")
    page.keyboard.press("Escape")
    marks = page.locator("#tagged mark")
    expect(marks).to_have_text(["posh price: not dear", "uptown area: north"])
    says(page, "asked for price, the computer would understand not dear.", "#resolved")
    look_up(page, "uptown")
    says(page, "asked for area, the computer would understand north.", "#resolved")
    page.locator("#sentence").fill("uptown")
    button(page, "No, reject").click()
    says(page, "It has no accepted or included phrase", "#tagged")
    says(page, "asked for area, the computer would choose no value.", "#resolved")
    page.keyboard.type("u")
    says(page, "understand north.", "#resolved")
    page.locator("#sentence").fill("")
    expect(page.locator("#resolved")).to_be_empty()


def test_the_picture_is_of_the_selected_value_and_labels_every_point(
    write, toy_vectors, serve, visit
):
    source = write("o.yaml", "slots: {area: [north, south, east, west]}")
    dstdict.build(source, "d.json", vectors=toy_vectors, method="radius")
    page = visit(server := serve("d.json", "--vectors", toy_vectors))
    held = []
    page.route("**/api/picture", lambda route: held.append(route), times=1)
    search(page, "north")
    page.keyboard.press("p")
    page.keyboard.press("Escape")
    search(page, "south")
    page.keyboard.press("p")
    says(page, "alike in meaning", "#picture-note")
    with page.expect_response("**/api/picture") as late:
        held[0].continue_()
    late.value.finished()
    points = server.ask("picture", {"slot": "area", "value": "south"})[1]
    says(page, "south, and the nearest other values of area", "#picture-title")
    expect(page.locator(".plane span.value.hue-0")).to_have_text(["south", "south"])
    assert accessibility_faults(page) == []
    page.set_viewport_size(PHONE)
    page.wait_for_function(f"() => !({CLIPPED})().length")
    for plane in page.locator(".plane").all():
        labels = plane.locator("span")
        assert sorted(labels.all_inner_texts()) == sorted(point["text"] for point in points)
        boxes = labels.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect())")
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 1


def test_long_names_are_whole_on_a_desk_and_on_a_phone(offered, visit):
    slot, value, phrase = "Reservation." * 9, "a_very_long_value_" * 6, "unbroken" * 20
    page = visit(offered({slot: {value: {phrase: 0.5}, f"{value}2": {}}}))
    page.locator("#sentence").fill(phrase)
    says(page, value, "#resolved")
    page.locator("#card").focus()
    for size in (page.viewport_size, {"width": 900, "height": 700}, PHONE):
        page.set_viewport_size(size)
        for key in ("q", "v", "m", "Escape"):
            page.keyboard.press(key)
            assert page.evaluate(CLIPPED) == [], (size, key)


# Explaining itself


def test_a_newcomer_is_told_what_is_asked_in_everyday_words(offered, visit):
    path = offered(PRICES)
    change_entries(
        {"cut": {"reason": "also fits 'dear'", "probability": 0.3, "sources": ["wordnet", "new"]}}
    )
    page = visit(path)
    assert page.locator("#intro p").inner_text().count(".") == 2
    expect(page.locator("#question")).to_have_text("Does cut mean cheap?")
    says(page, "Take care: it could also mean “dear”.", "#subject")
    says(page, "this is probably wrong. Where it came from: a thesaurus; new.", "#subject")
    button(page, "Got it").click()
    page.reload()
    says(page, "0 reviewed, 4 left", "#total")
    expect(page.locator("#intro")).to_be_hidden()
    button(page, "Help and keys").click()
    expect(page.get_by_role("row", name="Shift+A Accept all")).to_be_visible()


def test_tab_and_enter_alone_review_a_slot(offered, visit, decisions):
    page = visit(offered(SHARED))

    def press(name):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.evaluate(
                "document.activeElement.closest('button')?.innerText ?? ''"
            ).startswith(name):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {name}")

    press("price")
    press("Yes, accept")
    says(page, "Which value keeps", "#prompt")
    press("Keep it for moderate")
    selected = page.get_by_role("listbox").get_by_role("option", selected=True)
    expect(selected).to_contain_text("Does Fair mean moderate?")
    press("No, reject")
    page.keyboard.press("Enter")
    says(page, "Every question is answered", "#subject")
    expect(page.locator("#card")).to_be_focused()
    assert [*decisions().values()] == ["rejected"] * 3


def test_axe_finds_no_fault_in_any_state(offered, visit):
    path = offered(SHARED | {"area": {"north": {"up": 0.5, "top": 0.01}, "south": {"up": 0.5}}})
    change_entries({"fair": {"count": 3, "example": "a fair price", "reason": "an opposite"}})
    page = visit(path)
    page.locator("#sentence").fill("up, and not steep")
    page.locator("#card").focus()
    says(page, "is also listed under", "#findings")
    for typed, where, text in [
        ("", "#resolved", "not dear"),
        ("a", "#prompt[open]", "Which value keeps"),
        ("mde", "#prompt[open]", "Which value does"),
        ("n", "#prompt[open]", "Add a phrase"),
        ("?", "#help[open]", "Key"),
        ("/qzx\n", "#subject", "Nothing found"),
        ("qvrra", "#subject", "is finished"),
        ("gr", "#status", "Saved"),
    ]:
        page.keyboard.type(typed)
        says(page, text, where)
        assert accessibility_faults(page) == [], typed
        page.keyboard.press("Escape")
    page.route("**/api/decide", lambda route: route.abort())
    page.set_viewport_size(PHONE)
    page.keyboard.type("rh")
    says(page, "not saved", "#unsaved")
    assert accessibility_faults(page) == []


def test_markup_stays_text_in_entries_findings_and_tags(offered, visit):
    page = visit(offered({"<i>s</i>": {"<u>v</u>": {"<b>x</b>": 0.5}, "w": {"<b>x</b>": 0.5}}}))
    expect(page.locator("#entries strong")).to_have_text(["<b>x</b>"] * 2)
    says(page, "'<b>x</b>' is also listed under '<u>v</u>'", "#findings")
    page.locator("#sentence").fill("🍕 not <b>x</b>")
    expect(page.locator("#tagged mark")).to_have_text("<b>x</b> <i>s</i>: not <u>v</u>")
    says(page, "<i>s</i>", "#resolved")
    page.locator("#findings button").click()
    page.keyboard.type("a")
    expect(button(page, "Keep it for <u>v</u>")).to_be_visible()
    assert page.locator("i, u, strong b, mark b").count() == 0
