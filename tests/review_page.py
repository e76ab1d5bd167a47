"""Driving the review page as its user does."""

import json
import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dstdict
from dstdict.review.desk import Desk
from dstdict.review.server import application
from dstdict.review.store import Store
from dstdict.serving.plumbing import LOOPBACK, listen

PRICES = {"price": {"cheap": {"budget": 0.5, "cut": 0.045, "mean": 0.01}, "dear": {"posh": 0.2}}}
TWO_SLOTS = PRICES | {"area": {"north": {"uptown": 0.4}, "south": {}}}
SHARED = {"price": {"cheap": {"fair": 0.01}, "moderate": {"Fair": 0.5}, "dear": {"steep": 0.5}}}
PHONE = {"width": 360, "height": 740}
# It lists the elements whose text is cut off, or reaches past the side of the window.
CLIPPED = """() => [...document.querySelectorAll("body *:not(input, option, svg *)")]
  .filter((node) => node.checkVisibility())
  .filter((node) => {
    const { left, right } = node.getBoundingClientRect();
    const isCut = node.clientWidth > 0 && node.scrollWidth > node.clientWidth + 1;
    return isCut || left < 0 || right > innerWidth + 1;
  })
  .map((node) => node.outerHTML.slice(0, 80))"""
AXE_VIOLATIONS = "async (options) => (await axe.run(options)).violations"

expect.set_options(timeout=30_000)


@contextmanager
def served_in_a_thread(path):
    """This starts a second sooner than `dstdict review`. It can draw no picture."""
    app = application(Desk(Store(Path(path).absolute()), None), "token")
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off"))
    with listen(LOOPBACK, 0) as socket:
        thread = threading.Thread(target=server.run, args=[[socket]])
        address = f"http://{LOOPBACK}:{socket.getsockname()[1]}/#token"
        thread.start()
        yield SimpleNamespace(address=address)
        server.should_exit = server.force_exit = True
        thread.join()


def change_entries(changes, path="d.json"):
    """Lay `{phrase: {key: value}}` over the file's entries."""
    data = json.loads(Path(path).read_text())
    for entries in (found for values in data["slots"].values() for found in values.values()):
        for entry in entries:
            entry |= changes.get(entry["phrase"], {})
    Path(path).write_text(json.dumps(data))


def accepted():
    return dstdict.Dictionary.load("d.json").accepted()["price"]


def says(page, text, where="#status"):
    expect(page.locator(where)).to_contain_text(text)


def asks(page, phrase):
    expect(page.locator("#question strong")).to_have_text(phrase)


def keys(page, typed, then):
    page.keyboard.type(typed)
    says(page, then)


def button(page, name):
    return page.get_by_role("button", name=name)


def search(page, query):
    page.keyboard.type(f"/{query}\n")


def look_up(page, phrase):
    search(page, phrase)
    asks(page, phrase)


def set_hidden(page, hidden):
    """A headless tab is never in the background, so this tells the page that it is."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def download(page, format):
    page.locator("#format").select_option(format)
    with page.expect_download() as event:
        button(page, "Download").click()
    event.value.save_as(path := Path(event.value.suggested_filename))
    return path


def accessibility_faults(page):
    """List what axe-core finds, of any severity, in light and in dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    # Only the colours differ in the dark, so the other rules run once.
    for scheme, rules in [("dark", {"runOnly": ["color-contrast"]}), ("light", {})]:
        page.emulate_media(color_scheme=scheme)
        found += page.evaluate(AXE_VIOLATIONS, {"resultTypes": ["violations"], **rules})
    return [(rule["id"], node["html"][:120]) for rule in found for node in rule["nodes"]]
