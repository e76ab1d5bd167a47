"""Time and memory of the `attributes` commands, and SME beside a plain form of its step.

With --builtin-only or --sme-only, measure only that part.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from common import RECIPES, TRANSFORMERS_PEER, data_folder, dstdict_command, measure, print_table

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


def print_builtin(scratch: Path) -> None:
    """Each command is a new process, and asks about words that no earlier one did."""
    triples = data_folder() / "attributes/semeval/test_triples.txt"
    commands = {
        "`contrast`, from an empty cache": ("contrast", "builtin", "espresso", "cappuccino"),
        "`contrast`, two other values": ("contrast", "builtin", "hotel", "hostel"),
        "`contrast`, five values": ("contrast", "builtin", "bus", "train", "taxi", "ferry", "tram"),
        "`explain`": ("explain", "builtin", "frog", "snail", "legs"),
        "`predict`, 2,340 triples": ("predict", "builtin", triples),
    }
    cache = {"DSTDICT_CACHE": f"{scratch}/builtin"}
    peer = min(measure(TRANSFORMERS_PEER).seconds for _ in range(2))  # This downloads the encoder.
    costs = {n: measure(dstdict_command("attributes", *c), cache) for n, c in commands.items()}
    print_table(
        ["With `builtin`", "Seconds", "Ratio to the peer", "GB"],
        (
            [name, f"{c.seconds:.1f}", f"{c.seconds / peer:.2f}", f"{c.gigabytes:.1f}"]
            for name, c in costs.items()
        ),
    )
    print(f"The peer, transformers loading the encoder and encoding one word: {peer:.1f} s\n")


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
        alone = {"--builtin-only": print_builtin, "--sme-only": print_sme}
        chosen = [part for flag, part in alone.items() if flag in sys.argv]
        for part in chosen or (print_builtin, print_commands, print_sme):
            part(Path(scratch))
