"""Time and memory of the `attributes` commands, and SME beside a plain form of its step."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from common import RECIPES, data_folder, dstdict_command, measure, print_table

import dstdict
from dstdict.attributes.sme.runs import TrainedSme


def plain_edges_a_second(dimensions: int) -> float:
    """The authors' form of a step: 100 edges and 500 negatives, each through the whole tensor."""
    tensor = torch.nn.Bilinear(dimensions, dimensions, 10)
    terms = torch.randn(2, 600, dimensions, requires_grad=True)
    start, steps = time.perf_counter(), 30
    for _ in range(steps):
        tensor(*terms).sum().backward()
    return 100 * steps / (time.perf_counter() - start)


if __name__ == "__main__":
    semeval, recipe = data_folder() / "attributes/semeval", RECIPES / "attributes.yaml"
    with TemporaryDirectory() as scratch:
        model, sme, cache = Path(scratch, "model"), Path(scratch, "sme"), Path(scratch, "cache")
        commands = {
            "`train`, from an empty cache": ("train", recipe, "-o", model),
            "`train` again": ("train", recipe, "-o", model),
            "`train-sme`": ("train-sme", recipe, "-o", sme),
            "`predict`, 2,340 triples": ("predict", model, semeval / "test_triples.txt"),
        }
        costs = {
            name: measure(dstdict_command("attributes", *command), {"DSTDICT_CACHE": str(cache)})
            for name, command in commands.items()
        }
        rows = ([name, f"{c.seconds:.0f}", f"{c.gigabytes:.1f}"] for name, c in costs.items())
        print_table(["Command", "Seconds", "GB"], rows)
        trained = TrainedSme.load(sme)
        ours, plain = (
            trained.report.edges_a_second,
            plain_edges_a_second(trained.sme.terms.shape[1]),
        )
        print(f"SME: {ours:,.0f} edges a second, {ours / plain:.1f} times the plain {plain:,.0f}")
        print(f"The model: {sum(f.stat().st_size for f in model.iterdir()) / 1e6:.0f} MB")
        print("Test:", dstdict.score_attributes(model, semeval / "test_truth.txt"))
