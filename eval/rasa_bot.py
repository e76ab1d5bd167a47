"""Rasa itself trains on an export, a merged bot and a pruned one, and parses a sentence.

Rasa 3.6 needs Python 3.10, so micromamba makes it an environment of its own.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, ROOT, print_table

import dstdict
from dstdict.model.decisions import Draft, Place

RASA = "rasa==3.6.21"
PARSE = """
import asyncio, json, sys
from rasa.core.agent import Agent
parsed = asyncio.run(Agent.load("models").parse_message(sys.argv[1]))
print(json.dumps({found["entity"]: found["value"] for found in parsed["entities"]}))
"""


def python_with_rasa(folder: Path) -> Path:
    python = folder / "bin/python"
    if not python.exists():
        create = ["micromamba", "create", "-qy", "-c", "conda-forge", "python=3.10", "pip"]
        subprocess.run([*create, "-p", folder], check=True, stdout=sys.stderr)
    subprocess.run([python, "-m", "pip", "install", "-q", RASA], check=True, stdout=sys.stderr)
    return python


def entities_found(python: Path, bot: Path, sentence: str) -> dict[str, str]:
    variables = {**os.environ, "RASA_TELEMETRY_ENABLED": "false", "PYTHONPATH": ""}

    def run(*arguments: str) -> bytes:
        return subprocess.check_output([python, *arguments], cwd=bot, env=variables)

    if not (bot / "models").exists():
        run("-m", "rasa", "train", "nlu")
    return json.loads(run("-c", PARSE, sentence).splitlines()[-1])


def rows(python: Path, scratch: Path) -> Iterator[list[object]]:
    example = ROOT / "examples/rasa-bot"
    dstdict.export(dstdict.build(RECIPES / "restaurant.yaml"), "rasa", scratch / "new")
    dstdict.export(dstdict.import_lists(example), "rasa", scratch / "before", into=example)
    dstdict.export(built := dstdict.build(example), "rasa", scratch / "merged", into=example)
    review = Draft(built)
    review.reject(Place("slots", "price", "expensive"), "pricey")
    dstdict.export(
        review.dictionary, "rasa", scratch / "pruned", into=scratch / "merged", prune=True
    )
    runs = [
        ("new", "The restaurant dictionary, exported", "a pricey place", {"expensive"}),
        ("new", "The same", "at the golden wok", {"The Golden Wok"}),
        ("before", "The example bot, with its own lists alone", "a pricey place", set()),
        ("merged", "The example bot, with a build merged in", "a pricey place", {"expensive"}),
        ("pruned", 'That bot, with "pricey" rejected and pruned', "a pricey place", set()),
        ("pruned", "The same", "a costly place", {"expensive"}),
    ]
    for folder, name, sentence, expected in runs:
        found = entities_found(python, scratch / folder, sentence)
        yield [name, sentence, found]
        if set(found.values()) != expected:
            sys.exit(f"Unexpected: {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--environment", type=Path, default=ROOT / "out/rasa-environment")
    python = python_with_rasa(parser.parse_args().environment.absolute())
    with TemporaryDirectory() as folder:
        print_table(["Bot", "Sentence", "Entities"], rows(python, Path(folder)))
