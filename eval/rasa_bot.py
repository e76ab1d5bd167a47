"""Rasa itself trains on an export, a merged bot and a pruned one, and parses a sentence.
Then a bot with no lists fills a slot through `dstdict serve`.

Rasa 3.6 needs Python 3.10, so micromamba makes it an environment of its own.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from common import RECIPES, ROOT, dstdict_command, print_table

import dstdict
from dstdict.model.decisions import Draft, Place

RASA = "rasa==3.6.21"
VARIABLES = {**os.environ, "RASA_TELEMETRY_ENABLED": "false", "PYTHONPATH": ""}
PARSE = """
import asyncio, json, sys
from rasa.core.agent import Agent
parsed = asyncio.run(Agent.load("models").parse_message(sys.argv[1]))
print(json.dumps({found["entity"]: found["value"] for found in parsed["entities"]}))
"""


FILL = """
import asyncio, json, sys
from rasa.core.agent import Agent
agent = Agent.load("models")
asyncio.run(agent.handle_text(sys.argv[1], sender_id="user"))
slots = asyncio.run(agent.tracker_store.retrieve("user")).current_slot_values()
print(json.dumps({name: slots[name] for name in ("price", "area") if slots[name]}))
"""
LIVE_CONFIG = """
recipe: default.v1
assistant_id: tables
language: en
pipeline:
  - name: DucklingEntityExtractor
    url: {address}
    dimensions: [price, area]
policies:
  - name: MemoizationPolicy
"""
STORY = "stories: [{story: ask, steps: [{intent: find_table}, {action: action_restart}]}]"


def python_with_rasa(folder: Path) -> Path:
    python = folder / "bin/python"
    if not python.exists():
        create = ["micromamba", "create", "-qy", "-c", "conda-forge", "python=3.10", "pip"]
        subprocess.run([*create, "-p", folder], check=True, stdout=sys.stderr)
    install = [python, "-m", "pip", "install", "-q", RASA]
    subprocess.run(install, check=True, stdout=sys.stderr, env=VARIABLES)
    return python


def entities_found(python: Path, bot: Path, sentence: str, script: str = PARSE) -> dict[str, str]:
    def run(*arguments: str) -> bytes:
        return subprocess.check_output([python, *arguments], cwd=bot, env=VARIABLES)

    if not (bot / "models").exists():
        run("-m", "rasa", "train", *["nlu"] * (script is PARSE))
    return json.loads(run("-c", script, sentence).splitlines()[-1])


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


def live_rows(python: Path, scratch: Path) -> Iterator[list[object]]:
    """The bot is trained once. Between its sentences, only the dictionary's file changes."""
    bot, path = shutil.copytree(ROOT / "examples/rasa-bot", scratch / "live"), scratch / "live.json"
    review = Draft(dstdict.build(bot, path))
    review.accept(Place("slots", "area", "centre"), "old town")
    command = [*map(str, dstdict_command("serve", path, "--port", 0))]
    runs = [
        ("A bot that asks `serve`, and its slots", "a pricey place", {"price": "expensive"}),
        ("The same", "not pricey, in the old town", {}),
        (
            'The same, once "old town" is accepted',
            "not pricey, in the old town",
            {"area": "centre"},
        ),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            (bot / "config.yml").write_text(LIVE_CONFIG.format(address=address))
            (bot / "data/stories.yml").write_text(STORY)
            for name, sentence, expected in runs:
                if "area" in expected:
                    review.dictionary.save(path)
                yield [name, sentence, found := entities_found(python, bot, sentence, FILL)]
                if found != expected:
                    sys.exit(f"Unexpected: {name}")
        finally:
            server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--environment", type=Path, default=ROOT / "out/rasa-environment")
    python = python_with_rasa(parser.parse_args().environment.absolute())
    with TemporaryDirectory() as folder:
        print_table(
            ["Bot", "Sentence", "Entities"],
            chain(rows(python, Path(folder)), live_rows(python, Path(folder))),
        )
