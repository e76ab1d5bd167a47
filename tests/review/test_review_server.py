import base64
import math
import threading
from contextlib import suppress
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import dstdict
from dstdict.api import build as build_api
from dstdict.platforms import PLATFORMS

PRICES = {"price": {"cheap": {"budget": 0.5, "mean": 0.01}, "expensive": {"posh": 0.2}}}


def decision(phrase, action="accept", value="cheap", **more):
    return {"action": action, "slot": "price", "value": value, "phrases": [phrase], **more}


def test_only_its_own_page_with_the_token_is_answered(offered, serve, decisions):
    server = serve(offered(PRICES))
    assert server.url.hostname == "127.0.0.1"
    for headers in (
        {"Host": "bot.example"},
        {"Host": f"localhost.bot.example:{server.url.port}"},
        {"Origin": "http://bot.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Authorization": ""},
        {"Authorization": "Bearer é"},
    ):
        assert server.ask("decide", decision("mean"), **headers)[0] == 403, headers
        assert server.ask("dictionary", **headers)[0] == 403, headers
    assert decisions() == {}
    assert server.ask("decide", decision("mean"), Origin=f"http://{server.url.netloc}")[0] == 200


def test_bad_requests_get_a_message_and_change_nothing(offered, serve):
    before = (path := offered(PRICES)).read_bytes()
    server = serve(path)
    for body in (
        b"{",
        b"[" * 100_000,
        b"\xff",
        decision(" "),
        decision("\ud800"),
        decision("x" * 1_001),
        decision("mean", "move"),
        decision("mean", "erase"),
    ):
        status, answer = server.ask("decide", body)
        assert (status, list(answer)) == (400, ["error"])
    assert server.ask("undo", {"edits": [[["slots", "price", "cheap"], None, None]]})[0] == 400
    assert server.ask("decide", b"{}", **{"Content-Length": str(2**30)})[0] == 413
    assert path.read_bytes() == before


def test_a_kill_among_decisions_keeps_all_that_were_answered(offered, serve, decisions):
    server, saved, enough = serve(offered(PRICES)), [], threading.Event()

    def decide(tab):
        with suppress(OSError, HTTPException):
            while server.ask("decide", decision(phrase := f"{tab} {len(saved)}"))[0] == 200:
                saved.append(("cheap", phrase))
                if len(saved) >= 30:
                    enough.set()

    tabs = [threading.Thread(target=decide, args=[name]) for name in ("one", "two", "three")]
    for tab in tabs:
        tab.start()
    assert enough.wait(60)
    server.process.kill()
    for tab in tabs:
        tab.join()
    assert set(saved) <= set(decisions())


def test_a_decision_made_during_a_build_is_kept(write, toy_vectors, serve, decisions, monkeypatch):
    source = write("o.yaml", "slots: {price: [cheap, expensive]}")
    dstdict.build(source, "d.json", vectors=toy_vectors, method="radius")
    server, propose = serve("d.json"), build_api.propose

    def propose_slowly(*arguments):
        server.ask("decide", decision("cheaper", "reject"))
        return propose(*arguments)

    monkeypatch.setattr(build_api, "propose", propose_slowly)
    dstdict.build(source, "d.json", vectors=toy_vectors, method="radius")
    assert decisions() == {("cheap", "cheaper"): "rejected"}


def test_a_decision_on_a_value_that_has_just_gone_is_retired(offered, serve):
    server = serve(offered(PRICES))
    offered({"price": {"expensive": {}}})
    assert server.ask("decide", decision("mean", "reject"))[0] == 200
    (entry,) = dstdict.Dictionary.load("d.json").retired["price"]["cheap"]
    assert (entry.phrase, entry.status) == ("mean", "rejected")


def test_a_file_broken_by_hand_is_not_overwritten(offered, serve):
    server = serve(path := offered(PRICES))
    path.write_text(broken := path.read_text().replace('"mean",', '"mean"'))
    status, answer = server.ask("decide", decision("budget"))
    assert (status, path.read_text()) == (400, broken)
    assert "d.json, line" in answer["error"]


def test_undo_restores_the_bytes_but_not_over_a_later_decision(offered, serve, decisions):
    before = (path := offered(PRICES)).read_bytes()
    server = serve(path)
    for change in (decision("mean", "move", to="expensive"), decision("posh")):
        server.ask("undo", {"edits": server.ask("decide", change)[1]["edits"]})
        assert path.read_bytes() == before
    edits = server.ask("decide", decision("mean"))[1]["edits"]
    server.ask("decide", decision("mean", "reject"))
    assert "has changed since" in server.ask("undo", {"edits": edits})[1]["error"]
    assert decisions() == {("cheap", "mean"): "rejected"}


def test_a_decision_sent_twice_is_one_and_an_unseen_one_stands(offered, serve, decisions):
    server, careful = serve(offered(PRICES)), {"seen": "undecided", "takes_from": []}
    first, again = (server.ask("decide", decision("mean", **careful))[1] for _ in range(2))
    assert (len(first["edits"]), again["edits"], again["decided"]) == (1, [], ["mean"])
    for stale in (decision("mean", "reject"), decision("mean", "move", to="expensive")):
        assert server.ask("decide", stale | careful)[1]["decided_elsewhere"] == ["mean"]
    assert decisions() == {("cheap", "mean"): "accepted"}


def test_a_suggestion_that_was_typed_in_is_no_decision(serve, decisions):
    lists = {"price": {"cheap": [{"phrase": "mean", "status": "suggested"}]}}
    dstdict.Dictionary.model_validate({"slots": lists}).save("d.json")
    serve("d.json").ask("decide", decision("mean", seen="undecided"))
    assert decisions() == {("cheap", "mean"): "accepted"}


def test_no_preference_contests_a_phrase_as_a_sibling_does(listed, serve):
    lists = {"price": {"dontcare": [{"phrase": "what-ever"}], "name": [{"phrase": "cost"}]}}
    listed({"price": {"cheap": []}}, slot_phrases=lists).save("d.json")
    server, holder = serve("d.json"), ["slot_phrases", "price", "dontcare"]
    assert server.ask("decide", decision("cost", takes_from=[]))[1]["contests"] == []
    (contest,) = server.ask("decide", decision("What ever", takes_from=[]))[1]["contests"]
    assert contest["holders"] == [holder]
    server.ask("decide", decision("What ever", takes_from=[holder]))
    assert (
        dstdict.Dictionary.load("d.json").slot_phrases["price"]["dontcare"][0].status == "rejected"
    )


def test_a_rejected_own_name_leaves_every_download(offered, serve):
    server = serve(offered({"price": {"low_cost": {"low cost": 0.5, "budget": 0.5}, "dear": {}}}))
    server.ask("decide", decision("low cost", "reject", "low_cost"))
    for name in server.ask("dictionary")[1]["formats"]:
        answer = server.ask("download", {"format": name})[1]
        content = base64.b64decode(answer["content"])
        if answer["name"].endswith(".zip"):
            archive = ZipFile(BytesIO(content))
            content = b"".join(map(archive.read, archive.namelist()))
        assert b"budget" in content and b"low cost" not in content, name


def test_every_platforms_download_reads_back(offered, serve):
    server = serve(offered(PRICES))
    for name in PLATFORMS:
        answer = server.ask("download", {"format": name})[1]
        Path(answer["name"]).write_bytes(base64.b64decode(answer["content"]))
        found = dstdict.import_lists(answer["name"], format=name).accepted()
        if PLATFORMS[name].has_only_hints:
            assert "budget -> cheap; posh -> expensive" in Path(answer["name"]).read_text()
        else:
            assert found == {"price": {"cheap": ["budget"], "expensive": ["posh"]}}, name


def test_siblings_lie_further_apart_after_fitting(write, toy_vectors, serve):
    source = write("o.yaml", "slots: {price: [cheap, expensive]}")
    dstdict.build(source, "d.json", vectors=toy_vectors, method="radius")
    assert "--vectors" in serve("d.json").ask("picture", {"slot": "price"})[1]["error"]
    server = serve("d.json", "--vectors", toy_vectors)
    assert server.ask("picture", {"slot": "price", "value": "dontcare"})[0] == 400
    points = server.ask("picture", {"slot": "price"})[1]
    cheap, dear = (point for point in points if point["status"] == "value")
    assert math.dist(cheap["after"], dear["after"]) > math.dist(cheap["before"], dear["before"])
