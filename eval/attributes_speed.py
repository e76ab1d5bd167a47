"""Time and memory of the `attributes` commands, and SME beside a plain form of its step."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from common import RECIPES, data_folder, dstdict_command, measure, print_table

import dstdict
from dstdict.attributes.sme.runs import TrainedSme

RECIPE = RECIPES / "attributes.yaml"


def plain_edges_a_second(dimensions: int) -> float:
    """100 edges and their 500 negatives, each through the whole tensor, with no update."""
    tensor = torch.randn(10, dimensions, dimensions, requires_grad=True)
    x, y = (torch.randn(600, dimensions, requires_grad=True) for _ in range(2))
    start, steps = time.perf_counter(), 100
    for _ in range(steps):
        ((x @ tensor) * y).sum().backward()
    return 100 * steps / (time.perf_counter() - start)


def print_commands(scratch: Path) -> None:
    semeval, model = data_folder() / "attributes/semeval", scratch / "model"
    commands = {
        "`train`, from an empty cache": ("train", RECIPE, "-o", model),
        "`train` again": ("train", RECIPE, "-o", model),
        "`predict`, 2,340 triples": ("predict", model, semeval / "test_triples.txt"),
    }
    costs = {
        name: measure(
            dstdict_command("attributes", *command), {"DSTDICT_CACHE": f"{scratch}/cache"}
        )
        for name, command in commands.items()
    }
    rows = ([name, f"{c.seconds:.0f}", f"{c.gigabytes:.1f}"] for name, c in costs.items())
    print_table(["Command", "Seconds", "GB"], rows)
    print(f"The model: {sum(f.stat().st_size for f in model.iterdir()) / 1e6:.0f} MB")
    print("Test:", dstdict.score_attributes(model, semeval / "test_truth.txt"))


def print_sme(scratch: Path) -> None:
    ours = dstdict.train_sme(RECIPE, scratch).edges_a_second
    plain = plain_edges_a_second(TrainedSme.load(scratch).sme.terms.shape[1])
    print(f"SME: {ours:,.0f} edges a second, {ours / plain:.1f} times the plain {plain:,.0f}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        if "--sme-only" not in sys.argv:
            print_commands(Path(scratch))
        print_sme(Path(scratch))
