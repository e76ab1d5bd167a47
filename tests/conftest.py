import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from attribute_world import write_world
from hypothesis import settings
from platform_samples import SAMPLES
from playwright.sync_api import sync_playwright
from review_page import says, served_in_a_thread
from typer.testing import CliRunner

import dstdict
from dstdict.cli import app
from dstdict.lexicon.wordnet import find_wordnet
from dstdict.lexicon.wordnet_index import HOW_TO_GET

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Words in one group start near each other, as they do in real vectors: opposites too.
GROUPS = [
    "cheap inexpensive cheaper expensive pricey costly moderate moderately",
    "north northern south southern east eastern west southwest southeast northeast",
    "increase increasing decrease decreasing",
    "thai greek",
    "sick leave",
    "café",
    "art",
    "gallery",
    "art-gallery",
    *"the food town price range area table window".split(),
]
CLOSE = [
    "cheap inexpensive cheaper",
    "expensive pricey costly",
    "moderate moderately",
    "north northern northeast",
    "south southern southwest southeast",
    "east eastern",
    "increase increasing",
    "decrease decreasing",
]


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of ids. Workers must collect the same ids, and gzip's bytes hold the time."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def _cache_outside_the_users(request, tmp_path_factory):
    """Kept between runs where pytest has a cache: it is keyed by content."""
    kept = getattr(request.config, "cache", None)
    folder = kept.mkdir("dstdict") if kept else tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DSTDICT_CACHE", str(folder))
        yield


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("DSTDICT_DATA"):
        pytest.skip("needs the public data: set DSTDICT_DATA to its folder")
    return ROOT / os.environ["DSTDICT_DATA"]


@pytest.fixture(scope="session")
def wordnet():
    return find_wordnet() or pytest.skip(f"needs WordNet. {HOW_TO_GET}")


@pytest.fixture(scope="session")
def toy_space():
    random = np.random.default_rng(0)
    vectors = {}
    for group in GROUPS:
        topic = random.normal(size=64)
        vectors |= {word: topic + 0.2 * random.normal(size=64) for word in group.split()}
    for group in CLOSE:
        sense = 0.45 * random.normal(size=64)
        for word in group.split():
            vectors[word] += sense
    return dstdict.VectorSpace(vectors, list(vectors.values()))


@pytest.fixture(scope="session")
def toy_vectors(toy_space, tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "toy.txt"
    dstdict.save_vectors(toy_space, path)
    return path


@pytest.fixture
def write():
    def write(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli():
    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, [*map(str, arguments)], input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def listed():
    """A dictionary from `{slot: {value: [phrase, ...]}}`, with further keys of the file."""

    def make(lists, **parts):
        slots = {
            slot: {value: [{"phrase": p} for p in phrases] for value, phrases in values.items()}
            for slot, values in lists.items()
        }
        return dstdict.Dictionary.model_validate({"slots": slots, **parts})

    return make


@pytest.fixture
def sample(write):
    """Write one of the invented bots, and return its folder or its only file."""

    def make(shape):
        paths = [write(f"{shape}/{name}", text) for name, text in SAMPLES[shape][2].items()]
        return paths[0] if len(paths) == 1 else Path(shape)

    return make


@pytest.fixture
def offered():
    """Write `d.json` as a build would, from `{slot: {value: {phrase: score}}}`."""

    def entry(phrase, score):
        status = "accepted" if score > 0.05 else "suggested"
        made = {"sources": ["vectors"], "reviewed": False}
        return {"phrase": phrase, "score": score, "status": status, **made}

    def make(scores):
        slots = {
            slot: {value: [entry(*p) for p in found.items()] for value, found in values.items()}
            for slot, values in scores.items()
        }
        dstdict.Dictionary.model_validate({"slots": slots}).save("d.json")
        return Path("d.json")

    return make


@pytest.fixture(scope="session")
def decisions():
    """A file's reviewed entries, as `{(value, phrase): status}`."""

    def read(path="d.json"):
        entries = dstdict.Dictionary.load(path).entries()
        return {(value, e.phrase): e.status for _, value, e in entries if e.reviewed}

    return read


@pytest.fixture(scope="session")
def world(wordnet, tmp_path_factory):
    """A folder with a recipe for attributes, all that it names, and a model made from it."""
    folder = write_world(tmp_path_factory.mktemp("world"))
    dstdict.train_attributes(folder / "recipe.yaml", folder / "model")
    return folder


class ReviewServer:
    def __init__(self, *arguments):
        command = [sys.executable, "-m", "dstdict", "review", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.url = urlsplit(self.address)

    def ask(self, name, body=None, **headers):
        connection = HTTPConnection(self.url.netloc)
        headers = {"Authorization": f"Bearer {self.url.fragment}"} | headers
        content = json.dumps(body) if isinstance(body, dict) else body
        try:
            connection.request("POST" if body else "GET", f"/api/{name}", content, headers)
            response = connection.getresponse()
            return response.status, json.load(response)
        finally:
            connection.close()


@pytest.fixture
def serve():
    """Start `dstdict review` with these arguments."""
    started = []

    def start(*arguments):
        started.append(ReviewServer(*arguments))
        return started[-1]

    yield start
    for server in started:
        server.process.kill()
        server.process.communicate()


@pytest.fixture(scope="session")
def contents():
    """The bytes of a file, or of every file in a folder, by name."""

    def read(path):
        path = Path(path)
        files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
        return {file.relative_to(path): file.read_bytes() for file in files}

    return read


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or pytest.skip("needs Chromium: apt-get install chromium")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a tab on a server or a file. No tab may raise an error, or ask another host."""
    context, faults = browser.new_context(), []

    def open_tab(target):
        server = (
            servers.enter_context(served_in_a_thread(target))
            if isinstance(target, Path)
            else target
        )
        page, own = context.new_page(), f"http://{urlsplit(server.address).netloc}/"
        page.on("pageerror", faults.append)
        page.on("request", lambda r: own in r.url or faults.append(r.url))
        page.goto(server.address)
        says(page, "left", "#total")
        return page

    with ExitStack() as servers:
        yield open_tab
        context.close()
    assert faults == []
