"""Every form of a log gives the same utterances."""

import gzip
import json
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import Workbook

from dstdict.errors import InputError
from dstdict.logs import reading
from dstdict.logs.reading import read_log

SAID = Counter({("hi, a table", ""): 1, ("crêpes", "food"): 1})
UNASKED = Counter({("hi, a table", ""): 1, ("crêpes", ""): 1})
EVENTS = [
    {"event": "user", "text": "hi, a table"},
    {"event": "slot", "name": "requested_slot", "value": "food"},
    {"event": "bot", "text": "Which food?"},
    {"event": "user", "text": "crêpes"},
    {"event": "user", "text": '/inform{"area": "north"}'},
]
TURNS = [
    {"system": "Hello", "user": "hi, a table", "goal": {}},
    {"system": [{"act": "request", "slot": "food"}], "user": [{"text": "crêpes"}], "goal": {}},
]
NLU = """nlu:
- intent: inform
  examples: |
    - hi, a table
    - [crêpes]{"entity": "food"}
- synonym: cheap
  examples: |
    - budget
"""


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "hi, a table\r\n\r\n  crêpes", UNASKED),
        ("a.txt.gz", gzip.compress("hi, a table\ncrêpes".encode()), UNASKED),
        ("a.txt", "hi, a table\ncrêpes".encode("utf-16"), UNASKED),
        ("a.csv", "hi, a table\ncrêpes", UNASKED),
        ("a.csv", "Utterance\nhi, a table\ncrêpes", UNASKED),
        ("a.csv", 'id,text,slot\n1,"hi, a table",\n2,crêpes,food', SAID),
        ("a.csv", "Week 3\n\nUser Message;Requested Slot\nhi, a table;\n;\ncrêpes;food", SAID),
        ("a.tsv", "Role\tText\nuser\thi, a table\nBot\tWhich?\nuser\tcrêpes", UNASKED),
        ("a.jsonl", lines([{"text": "hi, a table"}, {"text": "crêpes", "slot": "food"}]), SAID),
        ("a.log", lines([{"message": "hi, a table"}, {"message": "crêpes"}]), UNASKED),
        ("a.json", json.dumps(["hi, a table", "crêpes"]), UNASKED),
        ("a.jsonl", lines(EVENTS), SAID),
        ("a.json", lines(EVENTS), SAID),
        ("a.json", json.dumps({"sender_id": "x", "events": EVENTS}, indent=2), SAID),
        ("a.jsonl", lines([{"turns": TURNS}]), SAID),
        ("a.yml", NLU, UNASKED),
    ],
)
def test_each_form_is_read(write, name, content, expected):
    assert read_log(write(name, content)) == expected


def test_a_column_may_be_named_and_is_found_on_any_sheet(write):
    book = Workbook()
    book.active.append(["Summary"])
    sheet = book.create_sheet()
    for row in (["when", "Said"], [1, "hi, a table"], [2, "crêpes"]):
        sheet.append(row)
    book.save("a.xlsx")
    records = write("a.jsonl", lines({"said": text, "text": "x"} for text, _ in UNASKED))
    assert read_log(Path("a.xlsx"), "said") == read_log(records, "said") == UNASKED


def test_each_conversation_has_its_own_open_question(write):
    events = [
        {"sender_id": "a", "event": "action", "name": "utter_ask_booking_form_food"},
        {"sender_id": "b", "event": "user", "text": "hi, a table"},
        {"sender_id": "a", "event": "user", "text": "crêpes"},
    ]
    assert read_log(write("a.jsonl", lines(events))) == SAID


def test_a_folder_is_read_whole(write):
    write("data/nlu.yml", NLU), write("data/rules.yml", "rules: []"), write("data/x.png", b"\0")
    assert read_log(Path("data")) == UNASKED


def test_a_broken_line_is_named_and_the_rest_is_read(write, caplog):
    path = write("a.jsonl", '{"text": "hi, a table"}\n{"text": "cr\n{"text": "crêpes"}')
    assert read_log(path) == UNASKED
    assert "a.jsonl, line 2: not valid JSON. Skipped 1 broken line." in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "column", "message"),
    [
        ("a.txt", " \n", None, "has no utterances"),
        ("a.csv", "text\n", None, "has no utterances"),
        ("a.csv", "id,said\n1,x", None, "Name it with --column. The table starts: id, said"),
        ("a.csv", "id,said\n1,x", "sayd", "has no column 'sayd'. Did you mean 'said'?"),
        ("a.jsonl", '{"said": "x"}', None, "Name it with --column. A record has: said"),
        ("a.jsonl", '{"said": "x"}', "sayd", "Did you mean 'said'?"),
        ("a.jsonl", "\n{text: 1}", None, "line 2: not valid JSON"),
    ],
)
def test_a_bad_log_gets_its_cause(write, name, content, column, message):
    with pytest.raises(InputError) as raised:
        read_log(write(name, content), column)
    assert message in str(raised.value)


def test_a_log_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(reading, "MOST_UTTERANCES", 2)
    with pytest.raises(InputError, match="over the limit of 2 utterances"):
        read_log(write("a.txt", "a\nb\nc"))
