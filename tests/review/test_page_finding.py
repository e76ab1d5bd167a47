"""The review page's search, trial sentence and picture."""

from itertools import combinations

from playwright.sync_api import expect
from review_page import (
    CLIPPED,
    PHONE,
    TWO_SLOTS,
    accessibility_faults,
    asks,
    button,
    keys,
    look_up,
    says,
    search,
)

import dstdict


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
