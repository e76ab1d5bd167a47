"""The review page when saving fails, and when others change the file."""

import signal

import psutil
from playwright.sync_api import expect
from review_page import (
    PRICES,
    accepted,
    asks,
    button,
    keys,
    says,
    served_in_a_thread,
    set_hidden,
)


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
