"""`gaps`, with the real encoder, on invented logs."""

import json
from pathlib import Path

import pytest

import dstdict
from dstdict.model.decisions import Draft, Place

ROOMS = {"room": {"living room": [], "kitchen": [], "bedroom": [], "study": []}}
FRAMES = ["turn on the {} lights", "is the {} warm", "Hello, dim the lights in the {} please"]
SAID = ["kitchen", "bedroom", "living room", "lounge", "kitchin", "snug", "garage"]
LOG = "\n".join(frame.format(room) for frame in FRAMES for room in SAID)


@pytest.fixture
def find(listed, write):
    listed(ROOMS).save("d.json")

    def find(log=LOG, output=None, name="log.txt"):
        found = dstdict.gaps("d.json", write(name, log), output)
        return {gap.phrase: gap for gap in found.phrases}

    return find


def test_rephrasings_typos_and_missing_values_are_all_listed(find):
    found = find()
    assert [found[word].value for word in ("lounge", "kitchin", "garage")] == [
        "living room",
        "kitchen",
        None,
    ]
    assert found["snug"].count == 3 and found["garage"].used_like == "room"
    assert not [phrase for phrase in found if " " in phrase or phrase in ("hello", "please", "the")]


def test_the_command_gives_the_coverage_and_the_contracts_keys(find, cli):
    find()
    report = json.loads(cli("gaps", "d.json", "log.txt", "--json").stdout)
    assert (report["lines"], report["matched"]) == (21, 9)
    assert report["slots"] == [{"slot": "room", "matched": 9, "never_heard": ["study"]}]
    assert {"phrase", "count", "example", "slot", "value", "confidence"} <= {*report["phrases"][0]}
    assert "matches 9 of 21 lines (43%)" in cli("gaps", "d.json", "log.txt").stdout


def test_spellings_are_one_row_and_fragments_and_small_talk_none(find):
    said = ["my voicemail is full", "reset voicemail", "no Voicemail", "voicmail?", "voice mail"]
    said += ["voice mail!", "what is my puk code", "puk code", "good morning", "thanks, bye"] * 2
    found = find("\n".join(said))
    assert {phrase: gap.count for phrase, gap in found.items()} == {"voicemail": 7, "puk code": 4}


def test_the_slot_that_was_asked_for_decides(find, listed):
    listed({slot: {"small": [], "large": []} for slot in ("pizza", "drink")}).save("d.json")
    for slot in ("pizza", "drink"):
        log = "".join(f'{{"text": "{text}", "slot": "{slot}"}}\n' for text in ("huge", "any"))
        found = find(log, name="log.jsonl")
        assert [(g.slot, g.value) for g in found.values()] == [(slot, "large"), (slot, "dontcare")]


def test_an_entry_that_is_said_of_something_else_is_listed(listed, write):
    dictionary = listed({"price": {"cheap": ["budget"], "expensive": ["dear", "pricey"]}})
    said = [f"a {w} {n}" for w in ("cheap", "budget", "pricey") for n in ("hotel", "restaurant")]
    said += ["dear bot", "Dear bot, hello", "dear sir or madam", "a dear hotel"]
    (misfire,) = dstdict.gaps(dictionary, write("log.txt", "\n".join(said))).misfires
    assert (misfire.phrase, misfire.value, misfire.count) == ("dear", "expensive", 4)


def test_personal_details_are_neither_phrases_nor_stored(find):
    found = find("lounge for jo@example.org on 020 7946 0000\n" * 3, "d.json")
    assert [gap.example for gap in found.values()] == ["lounge for [email] on [number]"]
    assert "example.org" not in Path("d.json").read_text()


def test_proposals_are_suggested_and_outlive_a_rebuild(find, toy_vectors):
    find(output="d.json")
    once = Path("d.json").read_text()
    find(output="d.json")
    assert Path("d.json").read_text() == once
    rebuilt = dstdict.build("d.json", "d.json", vectors=toy_vectors)
    (entry,) = rebuilt.find("lounge")["room"]["living room"]
    assert (entry.status, entry.count, entry.reviewed) == ("suggested", 3, False)
    assert "lounge" in entry.example and "heard" in entry.sources


def test_a_decided_phrase_is_not_proposed_again(find):
    find(output="d.json")
    draft = Draft(dstdict.Dictionary.load("d.json"))
    draft.reject(Place("slots", "room", "living room"), "lounge")
    draft.accept(Place("slots", "room", "kitchen"), "kitchin")
    draft.dictionary.save("d.json")
    found = find(output="d.json")
    assert "garage" in found and not [p for p in found if "lounge" in p or "kitchin" in p]
    assert dstdict.Dictionary.load("d.json").accepted()["room"]["kitchen"] == ["kitchin"]


def test_the_output_is_never_the_log_or_another_file(find, cli, write):
    find()
    for output in ("log.txt", write("notes.json", "{}")):
        assert "left as it is" in cli("gaps", "d.json", "log.txt", "-o", output, status=2).stderr


def test_a_log_with_no_words_has_no_gaps(find):
    assert find("?!\n42") == {}
