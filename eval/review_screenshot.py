"""Take `docs/review.png`: the review page on the restaurant example, part of the way through."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from common import ROOT, dstdict_command
from playwright.sync_api import Page, expect, sync_playwright

import dstdict


def look_up(page: Page, phrase: str) -> None:
    page.keyboard.type(f"/{phrase}\n")
    expect(page.locator("#question strong")).to_have_text(phrase)


def review_a_little(page: Page) -> None:
    page.get_by_role("button", name="Got it").click()
    for phrase in ("pricey", "costly"):
        look_up(page, phrase)
        page.keyboard.type("a")
        expect(page.locator("#status")).to_contain_text(f"Saved: accepted “{phrase}”")
    look_up(page, "posh")
    page.keyboard.type("vtnot too pricey, downtown")
    expect(page.get_by_text("would understand")).to_contain_text("not expensive", timeout=60_000)


def take(path: Path) -> None:
    command = [*map(str, dstdict_command("review", path, "--no-browser"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as driver:
                browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1360, "height": 760})
                page.goto(server.stdout.readline().strip())
                expect(page.locator("#total")).to_contain_text("left")
                review_a_little(page)
                page.screenshot(path=ROOT / "docs/review.png")
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        dstdict.build(ROOT / "ontologies/restaurant.yaml", path := Path(scratch, "restaurant.json"))
        gaps = dstdict_command("gaps", path, ROOT / "examples/week.csv", "-o", path)
        subprocess.run([*map(str, gaps)], check=True)
        take(path)
