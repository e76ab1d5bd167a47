import json
import math
import shutil
from pathlib import Path

import pytest

from dstdict import DstdictError, Ontology
from dstdict.api.source import read_source
from dstdict.tracking.corpus import read_corpus
from dstdict.tracking.dialogues import SPLITS, Act
from dstdict.tracking.labels import labels_outside
from dstdict.tracking.settings import CorpusSettings

ONTOLOGY = Ontology.model_validate(
    {"slots": {"area": ["centre", "north"], "hastv": ["true", "false"], "Bus_1.seats": ["2"]}}
)


def read(wanted=SPLITS, **settings):
    return read_corpus(CorpusSettings(**settings), ONTOLOGY, wanted)


@pytest.fixture
def challenge(write):
    def make(name, sizes):
        for split, size in sizes.items():
            calls = [f"day/{split}-{n}" for n in range(size)]
            write(f"c/scripts/config/{name}_{split}.flist", "\n".join(calls))
            for call in calls:
                hyps = [
                    {"asr-hyp": "north", "score": -1},
                    {"asr-hyp": "no", "score": -1 - math.log(3)},
                ]
                this = [
                    {"slu-hyp": [{"act": "inform", "slots": [["this", "dontcare"]]}], "score": 1}
                ]
                acts = [
                    [{"act": "inform", "slots": [["hastv", True]]}],
                    [{"act": "request", "slots": [["slot", "area"]]}],
                ]
                turns = [
                    {
                        "output": {"dialog-acts": a},
                        "input": {"live": {"asr-hyps": hyps, "slu-hyps": this}},
                    }
                    for a in acts
                ]
                write(f"c/data/{call}/log.json", json.dumps({"session-id": call, "turns": turns}))
                goals = [{"goal-labels": {}}, {"goal-labels": {"area": "north", "hastv": True}}]
                write(f"c/data/{call}/label.json", json.dumps({"turns": goals}))
        return Path("c")

    return make


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_dstc2_as_a_folder_or_an_archive(challenge, packing):
    folder = challenge("dstc2", {"train": 3, "dev": 1, "test": 2})
    corpus = read(path=shutil.make_archive("packed", packing, folder) if packing else folder)
    assert [d.id for d in corpus["test"]] == ["day/test-0", "day/test-1"]
    first, second = corpus["dev"][0].turns
    assert dict(first.heard) == pytest.approx({"north": 0.75, "no": 0.25})
    assert first.acts + second.acts == (Act("inform", "hastv", "true"), Act("request", "area"))
    assert [label.in_schedule_2 for label in corpus["dev"][0].labels] == [False, True]
    assert corpus["dev"][0].labels[1].goal == {"area": ("north",), "hastv": ("true",)}


def test_dstc3_is_dealt_by_its_seed(challenge):
    folder = challenge("dstc3", {"test": 10, "seed": 2})
    corpus = read(path=folder, shares=(5, 3, 2))
    assert [len(corpus[split]) for split in SPLITS] == [5, 3, 2]
    assert len({d.id for split in SPLITS for d in corpus[split]}) == 10
    assert (
        read(path=folder, shares=(5, 3, 2)) == corpus != read(path=folder, shares=(5, 3, 2), seed=1)
    )


def test_faults_in_the_challenges_layout_are_named(challenge):
    folder = challenge("dstc2", {"train": 1, "dev": 1})
    with pytest.raises(DstdictError, match="the test split is empty"):
        read(path=folder)
    Path("c/data/day/dev-0/label.json").unlink()
    with pytest.raises(
        DstdictError, match=r"dstc2_dev.flist, line 1: day/dev-0/label.json is missing"
    ):
        read(path=folder)
    Path("c/data/day/dev-0/log.json").write_text("{}")
    with pytest.raises(
        DstdictError, match=r"dev-0/log.json: is not a DSTC log \('turns' is missing"
    ):
        read(path=folder)


def test_woz_labels_are_respelt(write):
    def turn(value):
        state = [
            {"act": "inform", "slots": [["area", value]]},
            {"act": "request", "slots": [["slot", "phone"]]},
        ]
        return {
            "transcript": "hi",
            "system_acts": ["area", ["area", "center"]],
            "belief_state": state,
        }

    turns = [turn(value) for value in ("center", "es ist egal", "non importa")]
    write("woz/woz_validate_en.json", json.dumps([{"dialogue_idx": 7, "dialogue": turns}]))
    (dialogue,) = read(["dev"], path="woz")["dev"]
    assert [label.goal for label in dialogue.labels] == [
        {"area": (v,)} for v in ("centre", "dontcare", "dontcare")
    ]
    assert dialogue.turns[0].acts == (Act("request", "area"), Act("confirm", "area", "centre"))


def test_schema_guided_goals_last_across_services(write):
    def user(service, values):
        frame = {"service": service, "state": {"slot_values": values}}
        return {"speaker": "USER", "utterance": "two", "frames": [frame]}

    actions = [{"act": "CONFIRM", "slot": "seats", "values": ["2"]}]
    turns = [
        user("Bus_1", {"seats": ["two", "2"]}),
        {
            "speaker": "SYSTEM",
            "utterance": "Two?",
            "frames": [{"service": "Bus_1", "actions": actions}],
        },
        user("hotel", {"hotel-area": ["north"]}),
        {"speaker": "SYSTEM", "utterance": "Fine.", "frames": []},
        user("hotel", {}),
    ]
    write("sgd/dev/dialogues_001.json", json.dumps([{"dialogue_id": "1_0", "turns": turns}]))
    (dialogue,) = read(["dev"], path="sgd")["dev"]
    assert dialogue.labels[1].goal == {"Bus_1.seats": ("two", "2"), "hotel-area": ("north",)}
    assert dialogue.turns[1].acts == (Act("confirm", "Bus_1.seats", "2"),)
    assert dialogue.turns[2].prompt == "Fine."


def line(goal, **more):
    return json.dumps({"turns": [{"user": "hello", "goal": goal}], **more}) + "\n"


def test_own_dialogues_keep_their_splits_and_take_the_ontologys_spelling(write, caplog):
    text = line({"Area": "North"}, split="Validation") + "\n" + line({"area": "moon"}, split="dev")
    first, second = read(["dev"], path=write("d.jsonl", text))["dev"]
    assert (first.labels[0].goal, second.id) == ({"area": ("north",)}, "3")
    assert [(o.value, o.turns) for o in labels_outside([first, second], ONTOLOGY)] == [("moon", 1)]
    assert "area=moon (1)" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (line({}) + '{"turns": [\n', "d.jsonl, line 2: not valid JSON"),
        (line({}) + '{"turns": [{"user": "x"}]}', "d.jsonl, line 2: turns > 0: 'goal' is missing"),
        (line({}, split="holdout"), "line 1: split: 'holdout' is not a split"),
        (line({}, split="train"), "d.jsonl: the dev split is empty"),
        (None, "d.jsonl: was not found"),
    ],
)
def test_faults_in_own_dialogues_are_named(write, text, message):
    with pytest.raises(DstdictError, match=message):
        read(path=write("d.jsonl", text) if text else "d.jsonl")


@pytest.mark.parametrize("language", ["en", "de", "it"])
def test_woz_has_no_label_outside_its_ontology(data, language):
    ontology = read_source(data / f"ontologies/ontology_woz_{language}.json", None, {}).ontology
    corpus = read_corpus(CorpusSettings(path=data / "woz"), ontology, SPLITS)
    assert [len(corpus[split]) for split in SPLITS] == [600, 200, 400]
    assert labels_outside(corpus["train"] + corpus["dev"], ontology) == []
