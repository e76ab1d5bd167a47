"""`dstdict serve`, as a process of its own on a free port."""

import base64
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import jsonschema
import pytest

LISTS = {"price range": {"cheap": [], "expensive": ["pricey"]}, "food": {"thai": [], "crêpes": []}}
QUESTION = {"slot": "price range", "text": "low cost"}


class Server:
    def __init__(self, path, process):
        self.path, self.process = path, process
        self.port = urlsplit(process.stdout.readline().strip()).port

    def ask(self, route, body=None, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", route, content, headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    def parse(self, **form):
        return self.ask("/parse", urlencode(form))


@contextmanager
def serving(dictionary, folder, *flags, token=""):
    dictionary.save(path := folder / "d.json")
    command = [sys.executable, "-m", "dstdict", "serve", path, "--port", "0", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"DSTDICT_TOKEN": token}, **pipes) as process:
        try:
            yield Server(path, process)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def server(listed, tmp_path_factory):
    with serving(listed(LISTS), tmp_path_factory.mktemp("served")) as started:
        yield started


def test_the_routes_answer_as_the_commands_do(server, cli):
    text = "not pricey, crêpes for food"
    tagged = cli("tag", server.path, input=text).stdout
    assert server.ask("/tag", {"text": text}) == (200, json.loads(tagged))
    resolved = json.loads(cli("resolve", server.path, "price range", input="low cost").stdout)
    assert server.ask("/resolve", QUESTION) == (200, resolved) and resolved["value"] == "cheap"
    offered = {"slot": "food", "text": "the last", "options": ["crêpes", "thai"]}
    assert server.ask("/resolve", offered)[1]["value"] == "thai"


def test_parse_speaks_ducklings_protocol(server):
    text = "🍕 a Pricey place, not thai"
    entity = {"body": "Pricey", "start": 4, "end": 10, "latent": False}
    entity["value"] = {"type": "value", "value": "expensive"}
    assert server.parse(text=text, dims="null", tz="") == (200, [entity | {"dim": "price range"}])
    assert server.parse(text=text, dims='["price_range"]')[1] == [entity | {"dim": "price_range"}]
    assert server.parse(text=text, dims='["food", "time"]') == (200, [])


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("/resolve", {"slot": "price", "text": ""}, 400, "Did you mean 'price range'?"),
        ("/resolve", {"slot": "food"}, 400, "text"),
        ("/resolve", QUESTION | {"options": ["free"]}, 400, "'free' is not a value"),
        ("/resolve", QUESTION | {"options": "cheap"}, 400, "options"),
        ("/tag", {"txt": "a"}, 400, "Did you mean 'text'?"),
        ("/tag", {"text": ["a"]}, 400, "text"),
        ("/tag", {"text": "a" * 10_001}, 400, "10000"),
        ("/tag", "{", 400, "JSON"),
        ("/tag", "[" * 50_000, 400, "deep"),
        ("/tag", b"\xff", 400, "JSON"),
        ("/tag", " " * 300_000, 413, "256 KB"),
        ("/tag", [b" " * 100_000] * 3, 413, "256 KB"),
        ("/tag", None, 405, "POST /tag"),
        ("/nowhere", None, 404, "GET /health"),
        ("/parse", "dims=null", 400, "has no `text`"),
        ("/parse", "text=a&dims=price", 400, "not JSON"),
        ("/parse", "text=a&dims=[1]", 400, "not a list of names"),
    ],
    ids=lambda part: str(part)[:20],
)
def test_a_bad_request_is_told_the_cause(server, route, body, status, cause):
    answer = server.ask(route, body)
    assert answer[0] == status and cause in answer[1]["error"]


def test_the_answers_fit_the_openapi_description(server):
    _, described = server.ask("/openapi.json")
    bodies = {
        "/tag": {"text": "thai food"},
        "/resolve": {"slot": "food", "text": "thai or crêpes"},
        "/parse": "text=thai",
        "/health": None,
    }
    assert set(described["paths"]) == set(bodies)
    for route, body in bodies.items():
        (operation,) = described["paths"][route].values()
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        schema |= {"components": described["components"]}
        jsonschema.validate(server.ask(route, body)[1], schema)
        assert not jsonschema.Draft202012Validator(schema).is_valid({"text": 1})


def test_it_follows_the_file_and_keeps_the_last_good_one(listed, tmp_path):
    with serving(listed(LISTS), tmp_path) as server, ThreadPoolExecutor(8) as clients:

        def values():
            return [entity["value"]["value"] for entity in server.parse(text="posh pricey")[1]]

        def settled():
            return any(server.ask("/health")[1] == {"status": "ok"} for _ in range(5_000))

        load = [clients.submit(server.ask, "/resolve", QUESTION) for _ in range(60)]
        listed({"price range": {"cheap": [], "expensive": ["posh", "pricey"]}}).save(server.path)
        assert settled() and values() == ["expensive"] * 2
        assert {request.result()[0] for request in load} == {200}
        for damage in (lambda: server.path.write_text("<<<<<<< HEAD"), server.path.unlink):
            damage()
            assert values() == ["expensive"] * 2
            assert server.ask("/health") == (200, {"status": "stale"})
        listed(LISTS).save(server.path)
        assert settled() and values() == ["expensive"]
        server.process.terminate()
        assert "last good dictionary" in server.process.stderr.read()


def test_several_workers_ask_for_the_token(listed, tmp_path):
    with serving(listed(LISTS), tmp_path, "--workers", "2", token="sesame") as server:
        password = base64.b64encode(b":sesame").decode()
        given = ["Bearer sesame", f"Basic {password}", "Bearer sésame", "Basic é", "sesame", ""]
        statuses = [server.ask("/resolve", QUESTION, Authorization=g)[0] for g in given]
        assert statuses == [200, 200, 401, 401, 401, 401]
        assert [server.ask(r, "text=a")[0] for r in ("/tag", "/parse")] == [401, 401]
        assert server.ask("/health")[0] == 200


@pytest.mark.parametrize(
    ("address", "token", "warns"),
    [("0.0.0.0", "", True), ("0.0.0.0", "sesame", False), ("127.0.0.1", "", False)],
)
def test_it_warns_when_exposed_without_a_token(cli, listed, monkeypatch, address, token, warns):
    class Socket:
        def getsockname(self):
            return address, 8000

    monkeypatch.setattr("dstdict.serving.server.listen", lambda host, port: Socket())
    monkeypatch.setattr("uvicorn.Server.run", lambda self, sockets: None)
    monkeypatch.setenv("DSTDICT_TOKEN", token)
    listed({"guests": {"1": [], "2": []}}).save("d.json")
    assert ("DSTDICT_TOKEN" in cli("serve", "d.json", "--host", address).stderr) == warns


def test_it_does_not_start_on_a_broken_file_or_a_taken_port(server, cli, write):
    assert "is not a dictionary" in cli("serve", write("d.json", "{}"), status=2).stderr
    assert "cannot be used" in cli("serve", server.path, "--port", server.port, status=2).stderr


def test_misses_are_kept_masked_for_gaps(listed, tmp_path, cli):
    misses = tmp_path / "misses.jsonl"
    with serving(listed(LISTS), tmp_path, "--misses", misses) as started:
        for text in ("pricey", "low cost", "low cost", "", "call 020 7946 0000"):
            started.ask("/resolve", {"slot": "price range", "text": text})
    kept = [json.loads(line) for line in misses.read_text().splitlines()]
    assert [(miss["text"], miss["value"]) for miss in kept] == [
        ("low cost", "cheap"),
        ("low cost", "cheap"),
        ("call [number]", None),
    ]
    first = json.loads(cli("gaps", started.path, misses, "--json").stdout)["phrases"][0]
    assert (first["phrase"], first["count"], first["value"]) == ("low cost", 2, "cheap")


def test_misses_are_not_appended_to_another_file(listed, cli):
    listed(LISTS).save("d.json")
    assert (
        "not written by --misses" in cli("serve", "d.json", "--misses", "d.json", status=2).stderr
    )
