"""Corpora of services, in the layout of Schema-Guided Dialogue and MultiWOZ 2.2."""

import json
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dstdict
from dstdict import DstdictError, Ontology, Tracker
from dstdict.api.source import read_source
from dstdict.tracking.corpus import open_corpus
from dstdict.tracking.dialogues import SPLITS, Act
from dstdict.tracking.formats import schema_guided
from dstdict.tracking.services import Matchers
from dstdict.tracking.settings import CorpusSettings
from dstdict.tuning.learning.learner import Learner

SERVICES = {"train": ["Bus_1", "Inn_1"], "dev": ["Bus_1", "Inn_1"], "test": ["Bus_1", "Inn_2"]}
SAID = {"1": ["1", "one"], "2": ["2", "two"], "3": ["3", "three"]}
TOWNS = {"train": ["Ely", "Wick"], "dev": ["Ely", "Wick"], "test": ["Ely", "Wick", "Looe"]}
QUICK = "tracker: {ensemble: 1, epochs: 12, learning_rate: 0.03, hidden: 16}\n"


def schema(*services):
    slots = [
        {"name": "people", "is_categorical": True, "possible_values": [*SAID]},
        {"name": "town", "is_categorical": False, "possible_values": ["Bath"]},
    ]
    return json.dumps([{"service_name": name, "slots": slots} for name in services])


def user(text, states):
    frames = [{"service": s, "state": {"slot_values": values}} for s, values in states.items()]
    return {"speaker": "USER", "utterance": text, "frames": frames}


def system(service, *actions):
    frames = [{"service": service, "actions": [*actions]}]
    return {"speaker": "SYSTEM", "utterance": "Well?", "frames": frames}


def invented(split):
    """Both services have the same values, so only the turn's service says whose a number is."""
    dice = random.Random(split)
    for number in range(72 if split == "train" else 16):
        turns = []
        for service in dice.sample(SERVICES[split], 2):
            people, town = dice.choice([*SAID]), dice.choice(TOWNS[split])
            turns.append(user(f"go to {town}", {service: {"town": [town]}}))
            turns.append(system(service, {"act": "REQUEST", "slot": "people"}))
            state = {"town": [town], "people": [people]}
            turns.append(user(f"we are {dice.choice(SAID[people])}", {service: state}))
        yield {"dialogue_id": f"{split}_{number}", "turns": turns}


@pytest.fixture
def corpus(write):
    for split, services in SERVICES.items():
        write(f"sgd/{split}/schema.json", schema(*services))
        write(f"sgd/{split}/dialogues_001.json", json.dumps([*invented(split)]))
    write("r.yaml", f"ontology: sgd\ncorpus: {{path: sgd, open_slots: skip}}\n{QUICK}")
    return Path("sgd")


def ontology_of(path):
    return read_source(path, None, {}).require_ontology()


def opened(wanted=SPLITS, ontology="sgd", path="sgd", **more):
    return open_corpus(CorpusSettings(path=path, **more), ontology_of(ontology), wanted)


def test_a_corpus_folder_is_the_ontology_of_all_its_schemas(corpus, write):
    more = [{"name": "people", "possible_values": ["3", "4"]}]
    write("sgd/dev/schema.json", json.dumps([{"service_name": "Inn_1", "slots": more}]))
    slots = ontology_of(corpus).slots
    assert {name.split(".")[0] for name in slots} == {"Bus_1", "Inn_1", "Inn_2"}
    assert [*slots["Inn_1.people"].values] == ["1", "2", "3", "4"]
    assert dstdict.check(corpus) == []


def test_one_splits_schema_is_not_enough_and_the_warning_says_so(corpus, caplog):
    opened(ontology="sgd/train/schema.json", open_slots="skip")
    (warning,) = caplog.messages
    assert "services of test, so their goals count as errors: Inn_2" in warning


def test_open_slots_take_their_values_from_train_alone(corpus, caplog):
    found = opened(["test"])
    assert sorted(found.ontology.slots["Bus_1.town"].values) == ["Bath", "Ely", "Wick"]
    skipped, outside = caplog.messages
    assert "not tracked or scored: Inn_2.town" in skipped
    assert "that train lacks, which count as errors: Bus_1.town=Looe" in outside


def test_skipped_open_slots_are_not_scored_against_their_examples(corpus, caplog):
    found = opened(open_slots="skip")
    slots = {slot for d in found.splits["test"] for label in d.labels for slot in label.goal}
    assert slots == {"Bus_1.people", "Inn_2.people"} and not caplog.messages


def test_multiwoz_has_one_schema_and_open_slots_with_several_spellings(write):
    slots = [
        {"name": "hotel-area", "is_categorical": True, "possible_values": ["north"]},
        {"name": "hotel-name", "is_categorical": False},
    ]
    write("mw/schema.json", json.dumps([{"service_name": "hotel", "slots": slots}]))
    states = [{"hotel-name": ["The Lodge", "lodge"]}, {"hotel-name": ["the lodge"]}]
    turns = [user("hi", {"hotel": state, "taxi": {}}) for state in states]
    turns.append(user("any", {"hotel": {"hotel-name": ["do n't care"]}}))
    write("mw/train/dialogues_001.json", json.dumps([{"dialogue_id": "a.json", "turns": turns}]))
    found = opened(["train"], "mw", "mw")
    assert [*found.ontology.slots["hotel-name"].values] == ["The Lodge", "lodge"]
    goals = [label.goal["hotel-name"] for label in found.splits["train"][0].labels]
    assert goals == [("The Lodge", "lodge"), ("The Lodge",), ("dontcare",)]


def test_unwanted_splits_and_reworded_copies_are_not_read(corpus, write):
    write("sgd/test/dialogues_001.json", "damaged")
    write("sgd/sgd_x/data/v1/dev/dialogues_001.json", "damaged")
    packed = shutil.make_archive("packed", "zip", ".", "sgd")
    assert opened(["dev"], path=packed) == opened(["dev"])
    with pytest.raises(DstdictError, match=r"test/dialogues_001.json, line 1: not valid JSON"):
        opened(["test"])


def read_turns(*turns):
    return next(schema_guided.read([{"dialogue_id": 1, "turns": [*turns]}], Path("d.json")))


def multiwoz_user(**states):
    """As in the real files, every service has a frame, and one that is not in use is idle."""
    idle = {"active_intent": "NONE", "requested_slots": [], "slot_values": {}}
    frames = [
        {"service": service, "actions": [], "state": idle | states.get(service, {})}
        for service in ("hotel", "taxi", "train")
    ]
    return {"speaker": "USER", "utterance": "", "frames": frames}


def test_a_multiwoz_turn_is_not_about_its_idle_frames():
    north, south = ({"slot_values": {"hotel-area": [area]}} for area in ("north", "south"))
    found = read_turns(
        multiwoz_user(),
        multiwoz_user(hotel=north | {"active_intent": "find_hotel"}),
        multiwoz_user(hotel=north, train={"active_intent": "find_train"}),
        multiwoz_user(hotel=north),
        multiwoz_user(hotel=south, taxi={"requested_slots": ["taxi-phone"]}),
    )
    assert [turn.services for turn in found.turns] == [
        ("hotel", "taxi", "train"),
        ("hotel",),
        ("train",),
        ("train",),
        ("hotel", "taxi"),
    ]
    assert found.labels[2].goal == {"hotel-area": ("north",)}


def test_an_offered_intent_is_no_value_of_a_slot_called_intent():
    offer = {"act": "OFFER_INTENT", "slot": "intent", "values": ["Visit"]}
    found = read_turns(system("Homes_2", offer, {"act": "REQ_MORE"}), user("a", {}), user("b", {}))
    first, second = found.turns
    assert (first.acts, second.acts) == (
        (Act("offer_intent", "intent", "Visit"), Act("req_more")),
        (),
    )


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (user("a", {"Bus_1": {"people": "12"}}), "'12' is no list"),
        (user(None, {}), "None is no text"),
        (user("a", {}) | {"speaker": "AGENT"}, "neither USER nor SYSTEM"),
    ],
)
def test_a_turn_of_another_shape_is_refused_and_not_misread(turn, message):
    with pytest.raises(DstdictError, match=f"d.json, dialogue 1: .*{message}"):
        read_turns(turn)


STATES = st.dictionaries(
    st.sampled_from(["A_1", "A_11", "B_1"]),
    st.dictionaries(st.sampled_from("xy"), st.lists(st.sampled_from(["", "2", "é b"]), max_size=2)),
    min_size=1,
)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.lists(STATES, min_size=1, max_size=4))
def test_the_goal_is_the_last_state_of_each_service(states):
    found = read_turns(*(user("", state) for state in states))
    for n, (turn, label) in enumerate(zip(found.turns, found.labels, strict=True)):
        last = {service: slots for state in states[: n + 1] for service, slots in state.items()}
        goal = {f"{s}.{k}": tuple(filter(None, last[s][k])) for s in last for k in last[s]}
        assert label.goal == {slot: values for slot, values in goal.items() if values}
        assert set(turn.services) == set(states[n])


def test_another_services_phrase_hides_no_mention(listed):
    matchers = Matchers(listed({"a.n": {"2": ["two"]}, "ab.n": {"2": ["two rooms"]}}))
    assert [match.slot for match in matchers.of(("a",)).find("two rooms")] == ["a.n"]


def test_a_dictionary_carries_the_tracker_to_a_service_that_it_never_saw(corpus, listed, cli):
    words = {value: said[1:] for value, said in SAID.items()}
    listed({f"{s}.people": words for s in ("Bus_1", "Inn_1", "Inn_2")}).save("d.json")
    arguments = "evaluate", "r.yaml", "--dictionary", "d.json", "--jobs", 1
    result = json.loads(cli(*arguments, "--json", "--predictions", "p.json").stdout)
    groups = result["services"]
    assert [group["services"] for group in groups.values()] == [["Bus_1"], ["Inn_2"]]
    for group in groups.values():
        assert group["joint_goal_accuracy"] == 1 > group["baseline"] > group["empty"] == 0.5
        assert group["turns"] == 32 and group["gain"]["difference"] > 0
    assert result["slots"] == {"Bus_1.people": 1, "Inn_2.people": 1}
    scored = dstdict.score_predictions("r.yaml", "p.json")
    assert scored.joint_goal_accuracy == result["joint_goal_accuracy"] == 1
    assert "1 unseen in train" in cli(*arguments).stdout


def test_a_tuned_tracker_follows_services_a_turn_at_a_time(corpus, write, toy_vectors, monkeypatch):
    monkeypatch.setenv("DSTDICT_WORDNET", "none")  # It would be slow to index.
    build = f"vectors: {toy_vectors}\nmethod: radius\ngrid: {{radius: [0]}}\n"
    write("r.yaml", f"ontology: sgd\ncorpus: sgd\n{QUICK}{build}")
    dstdict.tune("r.yaml", "out", jobs=1)
    result = dstdict.evaluate("r.yaml", "out/dictionary.json", predictions="p.json", jobs=1)
    assert 0.5 < result.slots["Bus_1.town"] < 1
    tracker = Tracker.load("out/tracker")
    sessions = json.loads(Path("p.json").read_text())["sessions"]
    for dialogue, session in zip(opened(["test"]).splits["test"], sessions, strict=True):
        conversation = tracker.start()
        beliefs = [
            conversation.update(t.text, [a._asdict() for a in t.acts], services=t.services)
            for t in dialogue.turns
        ]
        assert beliefs == [turn["goal-labels"] for turn in session["turns"]]
    assert tracker.start().update("we are 2", services="Weather_1") == {}


def test_talk_of_another_service_does_not_count_against_a_learned_phrase(corpus, listed):
    dictionary = listed({f"{s}.people": dict.fromkeys(SAID, ()) for s in ("Bus_1", "Inn_1")})
    learned = Learner(opened(open_slots="skip").splits["train"]).learn(dictionary)
    assert max(e.score for _, value, e in learned if (value, e.phrase) == ("2", "two")) > 0.8


def test_a_goal_that_changes_out_of_play_is_named(write, caplog):
    turn = {"user": "today", "services": "hotel", "goal": {"check-in": "today"}}
    path = write("d.jsonl", json.dumps({"turns": [turn]}))
    ontology = Ontology.model_validate({"slots": {"check-in": ["today"]}})
    open_corpus(CorpusSettings(train=path), ontology, ["train"])
    assert "turns of train that do not name their service: check-in" in caplog.text
