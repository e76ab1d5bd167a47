"""Whatever cuts a command off, the old output stays whole and the next run succeeds."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dstdict

DSTDICT = [sys.executable, "-m", "dstdict"]
# A command is ended for good just before its first file takes its place.
KILLED = (
    "import os, sys; from dstdict.cli import app; replace = os.replace; "
    "os.replace = lambda a, b: os._exit(9) if str(b).startswith(os.path.realpath('out')) "
    "else replace(a, b); app()"
)


@pytest.fixture(params=["build", "export", "train-sme", "tune"])
def command(request, write, listed, sample, toy_vectors):
    """Arguments that write below `out`, which holds an earlier result."""
    write("o.yaml", "slots: {price: [cheap, expensive]}")
    write("out/earlier", "kept")
    if request.param == "build":
        listed({"price": {"cheap": ["old"]}}).save("out/d.json")
        return "build", "o.yaml", "--vectors", toy_vectors, "--radius", 0.2, "-o", "out/d.json"
    if request.param == "export":
        listed({"price": {"cheap": ["thrifty"], "dear": ["costly"]}}).save("d.json")
        shutil.copytree(sample("es-archive"), "out/bot")
        return "export", "d.json", "--to", "dialogflow-es", "--into", "out/bot", "-o", "out/bot"
    if request.param == "train-sme":
        recipe = request.getfixturevalue("world") / "recipe.yaml"
        return "attributes", "train-sme", recipe, "--epochs", 2, "-o", "out"
    turn = '{"turns": [{"user": "%s", "goal": {"price": "%s"}}]}\n'
    write("c.jsonl", (turn % ("cheaper", "cheap") + turn % ("pricey", "expensive")) * 10)
    settings = "grid: {radius: [0.2]}\ntracker: {ensemble: 1, epochs: 1}\nmethod: radius"
    write("r.yaml", f"ontology: o.yaml\ncorpus: c.jsonl\n{settings}")
    return "tune", "r.yaml", "--vectors", toy_vectors, "--jobs", 1, "-o", "out"


def outputs():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("fault", "status"),
    [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left on device"), 2)],
    ids=["Ctrl-C", "full disk"],
)
def test_a_fault_at_each_write_in_turn(command, cli, monkeypatch, fault, status):
    before, replace, writes = outputs(), os.replace, []
    shutil.copytree("out", "before")

    def failing_at(number):
        def replacing(source, target):
            if Path(target).is_relative_to(Path("out").resolve()):
                writes.append(target)
                if len(writes) == number:
                    raise fault
            replace(source, target)

        return replacing

    monkeypatch.setattr(os, "replace", failing_at(0))
    cli(*command)
    after, total = outputs(), len(writes)
    assert total and after != before
    for number in range(1, total + 1):
        shutil.rmtree("out")
        shutil.copytree("before", "out")
        writes.clear()
        monkeypatch.setattr(os, "replace", failing_at(number))
        assert ("No space" in cli(*command, status=status).stderr) == (status == 2)
        left = outputs()
        assert before.keys() <= left.keys() and not any(p.suffix == ".tmp" for p in left)
        assert all(left[path] in (before[path], after[path]) for path in before)
        cli(*command)
        assert outputs().keys() == after.keys()


def test_a_kill(command, cli):
    before = outputs()
    killed = subprocess.run([sys.executable, "-c", KILLED, *map(str, command)], capture_output=True)
    assert killed.returncode == 9, killed.stderr
    assert before.items() <= outputs().items()
    cli(*command)
    assert any(p.suffix != ".tmp" and before.get(p) != new for p, new in outputs().items())


def test_a_cache_that_cannot_be_written_only_costs_time(cli, write, toy_vectors, monkeypatch):
    monkeypatch.setenv("DSTDICT_CACHE", str(write("a file", "") / "cache"))
    monkeypatch.setenv("DSTDICT_WORDNET", "none")
    ontology = write("o.yaml", "slots: {price: [cheap, expensive]}")
    result = cli("build", ontology, "--vectors", toy_vectors, "--radius", 0.2)
    assert "Set DSTDICT_CACHE" in result.stderr
    assert dstdict.Dictionary.load("dictionary.json").accepted()["price"]["cheap"]


@pytest.mark.parametrize("command", ["build", "tune"], indirect=True)
def test_a_cache_whose_every_file_is_damaged_only_costs_time(command, cli, monkeypatch):
    monkeypatch.setenv("DSTDICT_CACHE", "cache")
    monkeypatch.setenv("DSTDICT_WORDNET", "none")
    cli(*command)
    whole, stored = outputs(), [p for p in Path("cache").rglob("*") if p.is_file()]
    for path in stored:
        path.write_bytes(path.read_bytes()[:-3] + b"\0\0")
    cli(*command)
    assert len(stored) > 1 and outputs() == whole


def test_two_builds_at_once(write, toy_vectors):
    ontology = write("o.yaml", "slots: {price: [cheap, expensive]}")
    command = [*DSTDICT, "build", ontology, "--vectors", toy_vectors, "--radius", "0.2"]
    environment = os.environ | {"DSTDICT_CACHE": "cache", "DSTDICT_WORDNET": "none"}
    builds = [subprocess.Popen(command, env=environment) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    together = Path("dictionary.json").read_bytes()
    subprocess.run([*command, "--fresh"], env=environment, check=True)
    assert Path("dictionary.json").read_bytes() == together


@pytest.mark.parametrize("lines", [1, 50_000])
def test_a_closed_pipe_ends_quietly(listed, write, lines):
    listed({"price": {"cheap": []}}).save("d.json")
    reader, writer = os.pipe()
    os.close(reader)
    command = [*DSTDICT, "tag", "d.json", write("log.txt", "cheap\n" * lines)]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE).stderr == b""
    os.close(writer)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_behind_standard_output(listed):
    listed({"price": {"cheap": []}}).save("d.json")
    with open("/dev/full", "w") as full:
        result = subprocess.run([*DSTDICT, "show", "d.json"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (
        2,
        b"Error: the output: No space left on device.\n",
    )
