"""WOZ 2.0 in German and Italian: each method is tuned on dev, and then scored on test."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, print_table

import dstdict


def row(name: str, recipe: Path) -> Iterator[str]:
    yield name
    yield f"{100 * dstdict.evaluate(recipe).joint_goal_accuracy:.1f}"
    for method in ("radius", "ranked"):
        with TemporaryDirectory() as scratch:
            best = dstdict.tune(recipe, scratch, method=method)["best"]
            result = dstdict.evaluate(recipe, Path(scratch, "dictionary.json"))
        low, high = (100 * end for end in result.gain.interval)
        yield f"{100 * result.joint_goal_accuracy:.1f} ({low:+.1f} to {high:+.1f}) at {best:g}"


if __name__ == "__main__":
    recipes = {"German": RECIPES / "woz-de.yaml", "Italian": RECIPES / "woz-it.yaml"}
    rows = (list(row(*named)) for named in recipes.items())
    print_table(["Language", "No dictionary", "Radius", "Ranked"], rows)
