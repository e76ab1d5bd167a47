import json
import random
from pathlib import Path

import pytest

import dstdict
from dstdict import DstdictError, Tracker
from dstdict.tracking import ensembles
from dstdict.tuning.search import Point, best_point

SAID = {
    "price": {"cheap": ["cheap", "inexpensive"], "expensive": ["expensive", "pricey"]},
    "area": {"north": ["north", "northern"], "south": ["south", "southern"], "east": ["east"]},
}
REPHRASINGS = {s: {value: said[1:] for value, said in SAID[s].items()} for s in SAID}


def invented_dialogues():
    dice = random.Random(0)
    for number in range(120):
        goal, turns = {}, []
        for slot in dice.choices(list(SAID), k=3):
            goal[slot] = dice.choice([*SAID[slot], "dontcare"])
            words = dice.choice(SAID[slot].get(goal[slot], ["whatever"]))
            acts = [{"act": "request", "slot": slot}]
            turns.append({"system": acts, "user": f"make it {words}", "goal": dict(goal)})
        turns.append({"system": "Anything else?", "user": "thank you", "goal": goal})
        yield {"split": ["train", "train", "dev", "test"][number % 4], "turns": turns}


def write_corpus(dialogues, folder=Path()):
    (folder / "d.jsonl").write_text("".join(json.dumps(d) + "\n" for d in dialogues))


def write_recipe(folder, vectors):
    write_corpus(invented_dialogues(), folder)
    (folder / "o.yaml").write_text(json.dumps({"slots": {s: list(SAID[s]) for s in SAID}}))
    (folder / "r.yaml").write_text(
        f"ontology: o.yaml\ncorpus: d.jsonl\nvectors: {vectors}\nmethod: radius\n"
        "grid: {radius: [0, 0.25, 0.3]}\ntracker: {ensemble: 2, epochs: 15, learning_rate: 0.02}"
    )
    return folder / "r.yaml"


@pytest.fixture
def recipe(tmp_path, toy_vectors):
    return write_recipe(tmp_path, toy_vectors)


@pytest.fixture(scope="module")
def tuned(tmp_path_factory, toy_vectors):
    folder = tmp_path_factory.mktemp("tuned")
    dstdict.tune(write_recipe(folder, toy_vectors), folder / "out", jobs=2)
    return folder / "out"


def beliefs(path):
    sessions = json.loads(Path(path).read_text())["sessions"]
    return [[turn["goal-labels"] for turn in session["turns"]] for session in sessions]


def test_a_dictionary_wins_what_exact_matching_cannot(recipe, listed):
    result = dstdict.evaluate(recipe, listed(REPHRASINGS), predictions="p.json", jobs=1)
    assert result.joint_goal_accuracy > 0.95 > 0.85 > result.baseline.joint_goal_accuracy
    assert result.gain.interval[0] > 0
    assert {e.phrase for e in result.wins} == {"inexpensive", "pricey", "northern", "southern"}
    assert (
        dstdict.score_predictions(recipe, "p.json").joint_goal_accuracy
        == result.joint_goal_accuracy
    )


def test_a_wrong_entry_is_named(recipe, listed):
    wrong = REPHRASINGS | {"price": {"cheap": ["inexpensive", "pricey"], "expensive": []}}
    result = dstdict.evaluate(recipe, listed(wrong), jobs=1)
    assert (result.missed[0].value, result.missed[0].examples[0]) == ("expensive", "make it pricey")


def test_missed_values_name_the_suggestions_that_would_find_them(recipe, offered):
    scores = {"cheap": {"inexpensive": 0.01, "budget": 0.01}, "expensive": {"pricey": 0.01}}
    result = dstdict.evaluate(recipe, offered({"price": scores}), jobs=1)
    # The tracker can only guess between the two, and the first of them is no less missed for that.
    missed = {m.value: m.suggested for m in result.missed if m.slot == "price"}
    assert missed == {"cheap": ["inexpensive"], "expensive": ["pricey"]}


def test_lexical_features_learn_rephrasings_from_labels(cli, recipe):
    result = json.loads(cli("evaluate", recipe, "--lexical", "--json").stdout)
    assert result["joint_goal_accuracy"] == result["baseline"]["joint_goal_accuracy"] > 0.9


@pytest.mark.parametrize("lexical", [False, True])
def test_predictions_depend_on_no_label_and_no_later_turn(recipe, listed, lexical):
    options = {"jobs": 1, "tracker": {"lexical": lexical}}
    dstdict.evaluate(recipe, listed(REPHRASINGS), predictions="before.json", **options)
    dialogues = list(invented_dialogues())
    for dialogue in dialogues[3::4]:
        dialogue["turns"][2:] = [{"user": "east, south, pricey, cheap"} for _ in range(5)]
        for turn in dialogue["turns"]:
            turn["goal"] = {"area": "east"}
    write_corpus(dialogues)
    dstdict.evaluate(recipe, listed(REPHRASINGS), predictions="after.json", **options)
    before, after = beliefs("before.json"), beliefs("after.json")
    assert [turns[:2] for turns in after] == [turns[:2] for turns in before]
    assert [turns[2] for turns in after] != [turns[2] for turns in before]


def test_labels_outside_the_ontology_stay_errors(recipe, listed):
    dialogues = list(invented_dialogues())
    for turn in (turn for dialogue in dialogues[3::4] for turn in dialogue["turns"]):
        turn["goal"] = turn["goal"] | {"area": "moon"}
    write_corpus(dialogues)
    result = dstdict.evaluate(recipe, listed(REPHRASINGS), jobs=1)
    assert result.joint_goal_accuracy == 0
    assert [(o.value, o.turns) for o in result.outside_ontology] == [("moon", result.turns)]


def test_tune_writes_the_best_point(tuned):
    report = json.loads((tuned / "report.json").read_text())
    assert (report["parameter"], report["best"]) == ("radius", 0.25)
    assert [point["value"] for point in report["grid"]] == [0, 0.25, 0.3]
    assert report["grid"][1]["dev"] > report["grid"][0]["dev"]
    dictionary = dstdict.Dictionary.load(tuned / "dictionary.json")
    assert dictionary.built_with.settings["radius"] == 0.25
    assert (tuned / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_tie_goes_to_the_smaller_dictionary():
    assert best_point([Point(0.1, 0.7, 5), Point(0.2, 0.8, 9), Point(0.3, 0.8, 12)]) == 1


def test_a_turn_at_a_time_gives_the_same_beliefs(tuned, recipe):
    dstdict.evaluate(recipe, tuned / "dictionary.json", predictions="p.json", jobs=1)
    tracker = Tracker.load(tuned / "tracker")
    for dialogue, expected in zip(list(invented_dialogues())[3::4], beliefs("p.json"), strict=True):
        conversation = tracker.start()
        assert [conversation.update(t["user"], t["system"]) for t in dialogue["turns"]] == expected


def test_an_n_best_list_is_weighed(tuned):
    def north(probability):
        heard = [
            {"text": "make it north", "probability": probability},
            {"text": "make it south", "probability": 1 - probability},
        ]
        belief = (
            Tracker.load(tuned / "tracker")
            .start()
            .update(heard, [{"act": "request", "slot": "area"}])
        )
        return belief["area"]["north"]

    assert north(0.9) > 0.5 > north(0.1)


def test_a_damaged_or_newer_tracker_is_refused(tuned, write):
    content = (tuned / "tracker/tracker.safetensors").read_bytes()
    write("cut/tracker.safetensors", content[:-10])
    with pytest.raises(DstdictError, match="is not a whole tracker"):
        Tracker.load("cut")
    write("new/tracker.safetensors", content.replace(rb"\"version\":1", rb"\"version\":9", 1))
    with pytest.raises(DstdictError, match="this tracker has version 9"):
        Tracker.load("new")


@pytest.fixture
def untrained(monkeypatch, tmp_path):
    """An empty cache, and no WordNet, which would be slow to index again."""
    monkeypatch.setenv("DSTDICT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DSTDICT_WORDNET", "none")
    return tmp_path / "cache" / "trackers"


def test_alike_points_train_once_and_an_interrupted_search_resumes(recipe, untrained, monkeypatch):
    calls, train = [], ensembles.train

    def interrupted_once(*arguments):
        calls.append(1)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return train(*arguments)

    monkeypatch.setattr(ensembles, "train", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        dstdict.tune(recipe, "out", jobs=1)
    assert not Path("out").exists()
    assert len(dstdict.tune(recipe, "out", jobs=1)["grid"]) == 3
    assert (len(calls), len(list(untrained.iterdir()))) == (3, 2)


def test_even_the_smallest_dask_cluster_trains_every_point_with_the_same_result(recipe, untrained):
    distributed = pytest.importorskip("distributed")
    dstdict.tune(recipe, "local", jobs=1)
    for stored in untrained.iterdir():
        stored.unlink()
    options = {
        "n_workers": 1,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**options) as cluster:
        dstdict.tune(recipe, "dask", scheduler=cluster.scheduler_address, jobs=1)
        assert cluster.scheduler.n_tasks == len([*untrained.iterdir()]) >= 2
    for name in ("report.json", "dictionary.json", "tracker/tracker.safetensors"):
        assert Path("dask", name).read_bytes() == Path("local", name).read_bytes()


def test_usage_errors(cli, recipe, listed):
    listed({"size": {"small": []}}).save("other.json")
    for arguments, message in [
        (["evaluate", "o.yaml"], "names no corpus"),
        (["evaluate", recipe, "--split", "all"], "'all' is not a split"),
        (["evaluate", recipe, "--device", "abacus"], "the device 'abacus' cannot be used"),
        (["evaluate", recipe, "--dictionary", "other.json"], "shares no value"),
        (["tune", recipe, "-o", "o.yaml"], "is not a folder"),
    ]:
        assert message in cli(*arguments, status=2).stderr
