"""What a search leaves beside its dictionary: the tracker, the figures and the curve."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dstdict.model.dictionary import Provenance
from dstdict.storage.bundles import BUNDLE
from dstdict.storage.figures import ACCENT, FIGURE, INK, drawing
from dstdict.storage.files import write_text
from dstdict.storage.overwriting import Kind, guard_output, opening_with
from dstdict.tracking.tracker import TRACKER_FILE, Tracker
from dstdict.tuning.search import Learning, Search

DICTIONARY = "dictionary.json"
_REPORT = Kind("report of `tune`", opening_with(rb'\A\{\s*"parameter"'))


def guard_results(folder: Path, force: bool) -> None:
    guard_output(folder / "report.json", _REPORT, force)
    guard_output(folder / "curve.png", FIGURE, force)
    guard_output(folder / "tracker" / TRACKER_FILE, BUNDLE, force)


def write_results(found: Search, built_with: Provenance, folder: Path) -> dict[str, Any]:
    """Returns the report, which is written last: where it lies, the rest is whole."""
    report = {
        "parameter": found.parameter,
        "grid": [asdict(point) for point in found.grid],
        "best": found.best,
        "baseline": {"dev": found.baseline},
        **({"learned": _learning_report(found.learning)} if found.learning else {}),
        "tracker": found.model.description.settings.model_dump(),
        "built_with": built_with.model_dump(mode="json"),
    }
    Tracker(found.model).save(folder / "tracker")
    _draw_curve(found, folder / "curve.png")
    write_text(folder / "report.json", json.dumps(report, ensure_ascii=False, indent=2) + "\n")
    return report


def _learning_report(learning: Learning) -> dict[str, Any]:
    def shown(cut_off: float) -> float | None:
        return cut_off if math.isfinite(cut_off) else None

    grid = [asdict(point) | {"value": shown(point.value)} for point in learning.grid]
    return {"at": learning.at, "grid": grid, "best": shown(learning.best)}


def _draw_curve(found: Search, path: Path) -> None:
    values = [point.value for point in found.grid]
    scores = [100 * point.dev for point in found.grid]
    best = values.index(found.best)
    with drawing(path, (6.4, 4)) as axes:
        places = range(len(values))  # evenly, since a grid is usually not
        axes.plot(places, scores, "o-", color=INK)
        axes.plot(best, scores[best], "o", color=ACCENT, markersize=10)
        axes.set_title(f"Best {found.parameter}: {found.best:g}, with {scores[best]:.1f}% on dev")
        axes.set_xticks(places, [f"{point.value:g}\n{point.entries:,}" for point in found.grid])
        axes.set_xlabel(f"{found.parameter.capitalize()}, and accepted entries")
        axes.set_ylabel("Joint goal accuracy on dev (%)")
        axes.margins(y=0.15)
        axes.grid(axis="y", alpha=0.3)
