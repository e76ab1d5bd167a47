"""The review page in Chromium at 20,000 entries, beside parsing and rewriting the same file.

It also times `review --apply` on a sheet, and on one with ten times the rows.
"""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import dstdict_command, print_table
from playwright.sync_api import sync_playwright
from wordfreq import top_n_list

import dstdict
from dstdict.api.review import apply_sheet
from dstdict.storage.tables import write_table

SLOTS, VALUES, ENTRIES, DECISIONS = 20, 100, 10, 50
SHEET_ROWS = 2_000
# From a key going down until the page says that the decision is saved, and has been drawn.
DECIDE = """() => new Promise((resolve) => {
  const status = document.getElementById("status");
  const watcher = new MutationObserver(() => {
    if (status.className !== "saved") return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve((performance.now() - start) / 1000));
  });
  watcher.observe(status, { childList: true });
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
})"""


def write_dictionary(path: Path) -> None:
    words = iter(top_n_list("en", 40_000)[1_000:])
    made = {"sources": ["wordnet", "vectors"], "distance": 0.2, "rival": "other", "reviewed": False}

    def entries() -> list[dict[str, object]]:
        scored = ({"phrase": next(words), "score": 0.5 / 2**n} for n in range(ENTRIES))
        return [entry | made | {"status": "suggested"} for entry in scored]

    slots = {f"slot {s}": {next(words): entries() for _ in range(VALUES)} for s in range(SLOTS)}
    dstdict.Dictionary.model_validate({"slots": slots}).save(path)


def rewrite(path: Path) -> None:
    with path.with_suffix(".copy").open("w") as file:
        file.write(json.dumps(json.loads(path.read_text())))
        file.flush()
        os.fsync(file.fileno())


def timed(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def timings(path: Path) -> Iterator[tuple[str, float]]:
    yield (
        "The peer: `json` parses and rewrites it",
        median(timed(lambda: rewrite(path)) for _ in range(5)),
    )
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start, command = time.perf_counter(), [*map(str, dstdict_command("review", path))]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip()
                yield "The command prints its address", time.perf_counter() - start
                first = page.locator("#entries [aria-current]")
                yield "The page is usable", timed(lambda: (page.goto(address), first.wait_for()))
                seconds = []
                for number in range(DECISIONS):
                    page.wait_for_timeout(100 + 100 * (number % 5))  # a quick reader's pace
                    seconds.append(page.evaluate(DECIDE))
                yield f"A decision is saved and drawn: median of {DECISIONS}", median(seconds)
                yield "The slowest of them", max(seconds)
            finally:
                server.terminate()


def applying(folder: Path, rows: int, values: int) -> float:
    """Time a sheet that accepts every entry of one slot, from reading it to saving the file."""
    path, sheet = folder / "sheet.json", folder / "sheet.csv"
    placed = [(f"value {n % values}", f"phrase {n}") for n in range(rows)]
    lists: dict[str, list[dict[str, object]]] = {value: [] for value, _ in placed}
    for value, phrase in placed:
        offered = {"status": "suggested", "sources": ["vectors"], "reviewed": False}
        lists[value].append({"phrase": phrase, **offered})
    dstdict.Dictionary.model_validate({"slots": {"slot": lists}}).save(path)
    header = ["slot", "value", "phrase", "decision"]
    write_table(sheet, [header, *(["slot", *row, "accept"] for row in placed)])
    return timed(lambda: apply_sheet(path, sheet))


def sheet_rows(folder: Path) -> Iterator[list[str]]:
    shapes = {"Ten entries a value": lambda rows: rows // 10, "All under one value": lambda _: 1}
    for name, values in shapes.items():
        few, many = (
            median(applying(folder, rows, values(rows)) for _ in range(3))
            for rows in (SHEET_ROWS, 10 * SHEET_ROWS)
        )
        yield [name, f"{1000 * few:.0f}", f"{1000 * many:.0f}", f"{many / few:.1f}"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        write_dictionary(path := Path(folder, "dictionary.json"))
        found, sheets = list(timings(path)), list(sheet_rows(Path(folder)))
    rows = ([name, f"{1000 * s:.0f}", f"{s / found[0][1]:.1f}"] for name, s in found)
    print_table(["Step", "Milliseconds", "Ratio to the peer"], rows)
    sizes = [f"Milliseconds for {count:,} rows" for count in (SHEET_ROWS, 10 * SHEET_ROWS)]
    print_table(["`review --apply`", *sizes, "Ratio"], sheets)
