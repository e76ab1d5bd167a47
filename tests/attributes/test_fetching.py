"""`attributes train --fetch`, with the shipped recipe and a publisher on this machine."""

import gzip
import hashlib
import json
from contextlib import suppress
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from unittest.mock import Mock

import pytest
import yaml
from conftest import ROOT
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dstdict
from dstdict.api.attribute_downloads import fetch_missing
from dstdict.storage import downloads

RECIPE = ROOT / "recipes/attributes-fetched.yaml"


def as_assertions(edges):
    rows = (line.split("\t")[:3] for line in edges.splitlines())
    return "".join(f'/a/[{r}/,{a}/,{b}/]\t{r}\t{a}/n\t{b}\t{{"weight": 1.0}}\n' for r, a, b in rows)


@pytest.fixture
def site(world, write, monkeypatch, tmp_path):
    """The invented world in the published files' formats, under the recipe's own names."""
    recipe = yaml.safe_load(RECIPE.read_text())
    files = {
        recipe[split]: (world / f"{split}.txt").read_bytes() for split in ("train", "validation")
    }
    files[recipe["conceptnet"]] = gzip.compress(
        as_assertions((world / "edges.tsv").read_text()).encode()
    )
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address, offered = f"http://127.0.0.1:{server.server_port}/", {}
        for place, content in {**files, "unwanted.txt": b""}.items():
            write(f"site/{place}", content)
            pins = {place: [place, hashlib.sha256(content).hexdigest()]}
            offered[Path(place).name] = downloads.Download("invented", address, pins)
        monkeypatch.setattr(downloads, "catalogue", lambda: offered)
        yield tmp_path / "site"
        server.shutdown()


def test_the_recipe_names_only_what_is_offered():
    offered = {place for download in downloads.catalogue().values() for place in download.files}
    recipe = yaml.safe_load(RECIPE.read_text())
    assert {recipe.pop(key) for key in ("train", "validation", "test", "conceptnet")} <= offered
    assert set(recipe) == {"features", "vectors", "classifier"} and "sme" in recipe["features"]


def test_one_command_fetches_and_trains(site, world, cli, write):
    small = f"vocabulary: {world / 'words.txt'}\nsme: {{epochs: 1, batch: 8, held_out: 0.1}}\n"
    recipe = write("recipe.yaml", RECIPE.read_text() + small)
    command = "attributes", "train", recipe, "--vectors", world / "vectors.txt", "--data", "data"
    assert "was not found" in cli(*command, "-o", "model", status=2).stderr
    assert "SME: x HasA a" in cli(*command, "--fetch", "-o", "model").stdout
    assert dstdict.AttributeModel.load("model").predict([("frog", "snail", "legs")]) == [True]
    assert not Path("data/unwanted.txt").exists()
    site.rename("gone")
    fetch_missing(recipe, "data", {})  # Nothing is missing now, so the site is not asked.


def test_fetching_needs_a_data_folder(site, cli, monkeypatch):
    monkeypatch.delenv("DSTDICT_DATA", raising=False)
    assert "--data" in cli("attributes", "train", RECIPE, "--fetch", "-o", "m", status=2).stderr


SCALARS = st.none() | st.integers() | st.text() | st.just("attributes/semeval/train.txt")
DOCUMENTS = st.recursive(
    SCALARS, lambda s: st.lists(s) | st.dictionaries(st.text(), s), max_leaves=6
)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(document=DOCUMENTS)
def test_any_recipe_fetches_only_what_it_names(document, write, monkeypatch):
    monkeypatch.setattr("dstdict.api.attribute_downloads.fetch", fetch := Mock())
    with suppress(dstdict.DstdictError):
        fetch_missing(write("recipe.json", text := json.dumps(document)), "data", {})
    assert {call.args[0] for call in fetch.call_args_list} <= (
        {"semeval"} if "semeval" in text else set()
    )
