import csv
import io
from pathlib import Path

import pytest

import dstdict
from dstdict.model import decisions as drafts
from dstdict.model import dictionary
from dstdict.review import sheet

LISTS = {
    "price": {"cheap": {"budget": 0.5, "=1+1": 0.2, "<b>x</b>": 0.01}, "dear": {"très chic": 0.2}},
    "code": {"007": {"12:30": 0.2, "1/2": 0.2}, "true": {"007 agent": 0.2}},
}


@pytest.fixture
def rows(offered, cli):
    """The sheet's rows by their phrase, to fill in."""
    cli("review", offered(LISTS), "--sheet", "s.csv")
    text = Path("s.csv").read_text(encoding="utf-8-sig")
    return {row["phrase"]: row for row in csv.DictReader(io.StringIO(text))}


def save(rows, delimiter=",", encoding="utf-8", above=""):
    with open("s.csv", "w", encoding=encoding, newline="") as file:
        file.write(above)
        writer = csv.DictWriter(file, list(rows["budget"]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows.values()))
    return ["review", "d.json", "--apply", "s.csv"]


def test_an_untouched_sheet_changes_nothing(rows, cli):
    before = Path("d.json").read_bytes()
    assert "0 accepted and 0 rejected" in cli("review", "d.json", "--apply", "s.csv").stdout
    assert Path("d.json").read_bytes() == before


@pytest.mark.parametrize(
    "form",
    [(), (";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig", "Prices, for Monday\r\n,,\r\n")],
)
def test_decisions_come_back_however_the_sheet_is_saved(rows, cli, decisions, form):
    rows["très chic"]["decision"] = "No"
    rows["'=1+1"]["decision"] = " Accept "
    rows["<b>x</b>"]["move to"] = "Dear"
    rows["new"] = {"slot": "Price", "value": "cheap", "phrase": "a steal"}
    cli(*save(rows, *form))
    assert decisions() == {
        ("dear", "très chic"): "rejected",
        ("cheap", "=1+1"): "accepted",
        ("cheap", "<b>x</b>"): "rejected",
        ("dear", "<b>x</b>"): "accepted",
        ("cheap", "a steal"): "accepted",
    }


def test_cells_that_a_spreadsheet_rewrites_keep_their_meaning(rows, cli, decisions):
    rows["12:30"] |= {"value": "7", "phrase": "12:30:00 PM", "decision": "reject"}
    rows["1/2"] |= {"value": "7", "phrase": "2-Jan", "decision": "TRUE"}
    rows["007 agent"] |= {"value": "TRUE", "phrase": "007 agents", "decision": "y"}
    rows["'=1+1"] |= {"phrase": "2", "decision": "n"}
    rows["très chic"] |= {"phrase": "tr?s chic", "decision": "y"}
    cli(*save(rows))
    assert decisions() == {
        ("007", "12:30"): "rejected",
        ("007", "1/2"): "accepted",
        ("true", "007 agents"): "accepted",
        ("cheap", "=1+1"): "rejected",
        ("dear", "très chic"): "accepted",
    }


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"decision": "maybe"}, "line 2: 'maybe' is not a decision"),
        ({"move to": "deer"}, "line 2: 'price' has no value 'deer'. Did you mean 'dear'?"),
        ({"phrase": "budget", "decision": "no"}, "line 2 has 'budget' rejected"),
    ],
)
def test_a_row_that_cannot_be_read_stops_them_all(rows, cli, decisions, cells, message):
    rows["budget"]["decision"] = "yes"
    rows["last"] = {"slot": "price", "value": "cheap", "phrase": "mean"} | cells
    assert message in cli(*save(rows), status=2).stderr
    assert decisions() == {}


def test_a_status_changed_in_place_of_a_decision_is_pointed_out(rows, cli):
    rows["budget"]["status"] = "rejected"
    assert "Only the `decision` column" in cli(*save(rows)).stderr


def test_a_sheet_that_outlived_its_value_retires_the_decision(rows, cli, offered):
    rows["budget"]["decision"] = "no"
    offered({"price": {"dear": {}}})
    assert "kept under `retired`" in cli(*save(rows)).stderr
    assert dstdict.Dictionary.load("d.json").retired["price"]["cheap"][0].status == "rejected"


def test_a_phrase_that_a_sibling_loses_or_shares_is_pointed_out(rows, cli):
    rows["new"] = {"slot": "price", "value": "dear", "phrase": "Budget"}
    assert "took them from another value: 'budget' from cheap" in cli(*save(rows)).stderr
    rows["budget"]["decision"] = "yes"
    assert "under one of them: 'budget' (dear and cheap)" in cli(*save(rows)).stderr


def test_ten_times_the_rows_take_ten_times_the_keys(offered, cli, write, monkeypatch):
    """Making a phrase's key is the step that a search through a list or a slot would repeat."""
    calls = []
    for module, name in [(drafts, "spelling_key"), (dictionary, "phrase_key"), (sheet, "as_words")]:
        key = getattr(module, name)
        monkeypatch.setattr(module, name, lambda text, key=key: calls.append(text) or key(text))

    def keys_made(count):
        values = {f"v{n}": {f"p{n}": 0.5} for n in range(count)}
        lines = (f"s,V{n},p{n},yes\ns,V0,new {n},yes\n" for n in range(count))
        write("s.csv", "slot,value,phrase,decision\n" + "".join(lines))
        calls.clear()
        done = cli("review", offered({"s": values}), "--apply", "s.csv")
        assert f"{2 * count} accepted" in done.stdout
        return len(calls)

    assert keys_made(200) < 11 * keys_made(20)


def test_a_filled_sheet_or_another_file_is_not_written_over(rows, cli):
    cli("review", "d.json", "--sheet", "s.csv")
    rows["budget"]["decision"] = "no"
    save(rows)
    assert "has decisions" in cli("review", "d.json", "--sheet", "s.csv", status=2).stderr
    assert "is not a sheet" in cli("review", "d.json", "--sheet", "d.json", status=2).stderr


def test_a_sheet_that_reverses_a_decision_says_so(rows, cli):
    rows["budget"]["decision"] = "reject"
    assert "reverses" not in cli(*save(rows)).stderr
    rows["budget"]["decision"] = "accept"
    assert "'budget' (cheap) is now accepted" in cli(*save(rows)).stderr


def test_the_most_heard_phrases_stand_first(cli):
    heard = [{"phrase": "low"}, {"phrase": "budget", "count": 2, "example": "on a budget"}]
    dstdict.Dictionary.model_validate({"slots": {"price": {"cheap": heard}}}).save("d.json")
    cli("review", "d.json", "--sheet", "s.csv")
    assert ",budget," in Path("s.csv").read_text("utf-8-sig").splitlines()[1]


def test_the_score_is_how_likely_a_phrase_is_and_earlier_decisions_stand_last(cli):
    built = {"reviewed": False, "score": 0.05}
    entries = [
        {"phrase": "decided", "count": 9, "example": "it is decided"},
        {"phrase": "judged", "probability": 0.99, **built},
        {"phrase": "spelt", "sources": ["written"], **built},
        {"phrase": "heard", "sources": [dictionary.HEARD], **built},
    ]
    dstdict.Dictionary.model_validate({"slots": {"price": {"cheap": entries}}}).save("d.json")
    cli("review", "d.json", "--sheet", "s.csv")
    found = csv.DictReader(io.StringIO(Path("s.csv").read_text("utf-8-sig")))
    scores = [(row["phrase"], row["score"]) for row in found]
    assert scores == [("judged", "0.99"), ("spelt", ""), ("heard", "0.05"), ("decided", "")]
