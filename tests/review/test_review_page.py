import json
import shutil
from pathlib import Path

import pytest

import dstdict

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = playwright.expect
expect.set_options(timeout=30_000)

PRICES = {"price": {"cheap": {"budget": 0.5, "cut": 0.045, "mean": 0.01}, "dear": {"posh": 0.2}}}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or pytest.skip("needs Chromium: apt-get install chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a tab. No tab may raise an error, or ask anything of another host."""
    context, faults = browser.new_context(), []

    def open_tab(server):
        page = context.new_page()
        own = f"http://{server.url.netloc}/"
        page.on("pageerror", faults.append)
        page.on("request", lambda r: own in r.url or faults.append(r.url))
        page.goto(server.address)
        expect(page.locator("#status")).to_contain_text("saved to the file")
        return page

    yield open_tab
    context.close()
    assert faults == []


def keys(page, typed, then):
    page.keyboard.type(typed)
    expect(page.locator("#status")).to_contain_text(then)


def look_up(page, phrase):
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()
    page.keyboard.type(f"{phrase}\n")
    expect(page.locator("#entries [aria-current] strong")).to_have_text(phrase)


def answer(page, key, text, then):
    page.keyboard.press(key)
    expect(page.locator("#answer")).to_be_focused()
    keys(page, f"{text}\n", then)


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
    answer(page, "m", "nor", "Saved: moved “southern” to north")
    look_up(page, "costly")
    answer(page, "n", "a pretty penny", "Saved: added")
    keys(page, "r", "Saved: rejected “costly”")
    page.reload()
    expect(page.locator("#total")).to_contain_text("6 reviewed")
    keys(page, "u", "Saved: no longer rejected “costly”")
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
    expect(page.locator("#status")).to_contain_text("changed elsewhere")
    look_up(page, "moderately")
    with page.expect_download() as download:
        page.keyboard.press("d")
        expect(page.locator("#format")).to_be_focused()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    exported = json.loads(Path(download.value.path()).read_text())
    assert exported == dstdict.Dictionary.load("d.json").accepted()
    assert {"pricey", "a pretty penny"} <= set(exported["price"]["expensive"])
    assert "cheaper" not in exported["price"]["cheap"]


def test_the_queue_puts_the_doubtful_first_and_takes_keys_typed_ahead(
    offered, serve, visit, decisions
):
    page = visit(serve(offered(PRICES)))
    expect(page.locator("#entries strong")).to_have_text(["cut", "posh", "mean", "budget"])
    keys(page, "rar", "Saved: rejected “mean”")
    assert decisions() == {
        ("cheap", "cut"): "rejected",
        ("dear", "posh"): "accepted",
        ("cheap", "mean"): "rejected",
    }


def test_accepting_the_rest_shows_them_first_and_is_undone_as_one(offered, serve, visit, decisions):
    page = visit(serve(offered(PRICES)))
    keys(page, "A", "Press it again")
    assert decisions() == {}
    keys(page, "A", "Saved: accepted 3 more for cheap")
    expect(page.locator("#title")).to_have_text("dear price")
    assert set(decisions().values()) == {"accepted"}
    keys(page, "u", "Saved: no longer")
    assert decisions() == {}


def test_two_tabs_lose_nothing(offered, serve, visit, decisions):
    server = serve(offered(PRICES))
    first, second = visit(server), visit(server)
    look_up(first, "budget")
    look_up(second, "mean")
    first.keyboard.press("a")
    second.keyboard.press("r")
    for page in (first, second):
        expect(page.locator("#total")).to_contain_text("2 reviewed")
    assert decisions() == {("cheap", "budget"): "accepted", ("cheap", "mean"): "rejected"}


def test_markup_stays_text_in_entries_findings_and_tags(offered, serve, visit):
    page = visit(serve(offered({"<i>s</i>": {"<u>v</u>": {"<b>x</b>": 0.5}, "other": {}}})))
    expect(page.locator("#entries strong")).to_have_text("<b>x</b>")
    expect(page.locator("#findings")).to_have_text("None.")
    page.keyboard.type("all")
    expect(page.locator("#title")).to_contain_text("other")
    answer(page, "n", "<b>x</b>", "Saved: added “<b>x</b>”")
    expect(page.locator("#findings")).to_contain_text("'<b>x</b>' also stands under '<u>v</u>'")
    page.locator("#sentence").fill("🍕 not <b>x</b>")
    expect(page.locator("#tagged mark")).to_have_text("<b>x</b><i>s</i> ≠ <u>v</u>")
    assert page.locator("i, u, strong b, mark b").count() == 0


def test_a_decision_is_not_shown_as_saved_unless_it_is(offered, serve, visit):
    server = serve(offered(PRICES))
    page = visit(server)
    server.process.kill()
    server.process.wait()
    keys(page, "a", "The server has stopped")
    expect(page.locator("#total")).to_contain_text("0 reviewed")


def test_the_picture_shows_a_slot_before_and_after(write, toy_vectors, serve, visit):
    source = write("o.yaml", "slots: {price: [cheap, expensive]}")
    dstdict.build(source, "d.json", vectors=toy_vectors, method="radius")
    page = visit(serve("d.json", "--vectors", toy_vectors))
    page.keyboard.press("p")
    expect(page.locator("figcaption")).to_have_text(["Before counter-fitting", "After"])
    expect(page.locator("figure g.value")).to_have_count(4)
