"""The review page explains itself, on any screen and from the keyboard."""

import pytest
from playwright.sync_api import expect
from review_page import (
    PHONE,
    PRICES,
    SHARED,
    accessibility_faults,
    button,
    change_entries,
    says,
)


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
