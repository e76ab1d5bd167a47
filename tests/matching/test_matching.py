import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dstdict import Matcher
from dstdict.model.phrases import phrase_key

LISTS = {
    "price": {"cheap": ["low-cost"], "expensive": ["pricey"], "$": [], "$$": []},
    "area": {"north": [], "east": [], "north east": [], "east side story": []},
    "food": dict.fromkeys(
        ["thai", "greek", "austrian", "australian", "australasian", "Crème Brûlée"], ()
    ),
    "skill": {"c": [], "c++": [], "c#": [], "sick_leave": [], "3": [], "chef's special": []},
    "has internet": {"true": ["wifi"], "false": []},
}


@pytest.fixture(scope="module")
def dictionary(listed):
    about = {"price": {"name": [{"phrase": "cost"}], "dontcare": [{"phrase": "any price"}]}}
    return listed(LISTS, slot_phrases=about)


def found(dictionary, text, **options):
    matches = Matcher(dictionary, **options).find(text)
    return [(m.value, text[m.start : m.end]) for m in matches]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the north east, at least", [("north east", "north east")]),
        ("north east side story", [("north", "north"), ("east side story", "east side story")]),
        ("Low cost THAI!", [("cheap", "Low cost"), ("thai", "THAI")]),
        ("C++ or c#, not C.", [("c++", "C++"), ("c#", "c#"), ("c", "C")]),
        ("$$ or $", [("$$", "$$"), ("$", "$")]),
        ("3.5 or 13 or 3", [("3", "3")]),
        ("İ 😀 cre\u0300me brûlée", [("Crème Brûlée", "cre\u0300me brûlée")]),
        ("I'd like the chef's special", [("chef's special", "chef's special")]),
        ("on sick leave", [("sick_leave", "sick leave")]),
        ("true, it has wifi", [("true", "wifi")]),
        ("any price", [("dontcare", "any price")]),
        ("", []),
    ],
)
def test_longest_first_on_token_boundaries(dictionary, text, expected):
    assert found(dictionary, text) == expected


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("not very expensive", [True]),
        ("anything but thai", [True]),
        ("I don't want anything too pricey", [True]),
        ("not in the north", [True]),
        ("neither thai nor greek", [True, True]),
        ("thai instead of greek", [False, True]),
        ("not thai but greek", [True, False]),
        ("not thai, greek", [True, False]),
        ("not expensive and in the north", [True, False]),
        ("no wifi", [True]),
        ("no, thai", [False]),
        ("no i want thai", [False]),
        ("I don't mind thai", [False]),
        ("why not greek", [False]),
        ("at least 3", [False]),
        ("cheap but thai", [False, False]),
    ],
)
def test_negation(dictionary, text, negated):
    assert [match.negated for match in Matcher(dictionary).find(text)] == negated


PIECES = [
    *"abC    '.-3(/_s",
    "ab",
    "not",
    "anything but ",
    "no ",
    "x",
    "free",
    "too",
    " or ",
    ", ",
    "l'",
    "'s",
    "net",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_the_short_cut_changes_no_result(overlapping, text):
    assert overlapping.find(text) == overlapping._find_by_tokens(text)


@pytest.fixture(scope="module")
def overlapping(listed):
    values = ["a", "ab", "a b", "b c", "a a", "c a b", "b a b c", "not c", ".net", "3", "a-", "bs"]
    return Matcher(listed({"s": dict.fromkeys(values, ()), "t": {"a": []}}))


def test_only_accepted_entries_match(listed):
    entries = [
        {"phrase": status, "status": status} for status in ("accepted", "suggested", "rejected")
    ]
    dictionary = listed({}, slots={"s": {"v": entries}})
    assert found(dictionary, "accepted suggested rejected") == [("v", "accepted")]


def test_a_phrase_that_two_slots_share_matches_in_both(listed):
    matcher = Matcher(listed({"size": {"medium": ["mid"]}, "price": {"moderate": ["mid"]}}))
    assert [match.slot for match in matcher.find("mid")] == ["size", "price"]


def test_fuzzy_mends_slips_but_no_real_word(dictionary):
    assert found(dictionary, "expensvie") == []
    assert found(dictionary, "expensvie, nroth", fuzzy=True) == [
        ("expensive", "expensvie"),
        ("north", "nroth"),
    ]
    assert found(dictionary, "worth a cheat, inexpensive, unexpensive, green", fuzzy=True) == []


@given(
    st.sampled_from(["austrian", "australian", "australasian"]),
    st.integers(0, 11),
    st.sampled_from(["", *"ailsr"]),
    st.booleans(),
)
def test_fuzzy_never_gives_a_sibling(dictionary, value, place, letter, replace):
    typed = value[:place] + letter + value[place + replace :]
    assert {value for value, _ in found(dictionary, typed, fuzzy=True)} <= {value}


def test_tag_prints_a_line_for_every_line(cli, dictionary, write):
    dictionary.save("d.json")
    text = "not pricey\r\n\r\nwhat is the cost, crème brûlée"
    piped = cli("tag", "d.json", input=text).stdout
    first, second, third = map(json.loads, piped.splitlines())
    match = {"slot": "price", "value": "expensive", "start": 4, "end": 10, "negated": True}
    assert first == {"text": "not pricey", "matches": [match]}
    assert second == {"text": "", "matches": []}
    assert third["slot_names"] == [{"slot": "price", "start": 12, "end": 16}]
    for encoding in ("utf-16", "utf-8-sig", "cp1252"):
        assert cli("tag", "d.json", write("in.txt", text.encode(encoding))).stdout == piped


def test_tag_answers_before_its_input_ends(dictionary):
    dictionary.save("d.json")
    command = [sys.executable, "-m", "dstdict", "tag", "d.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"thai\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["matches"][0]["value"] == "thai"


def test_spelling_decides_between_values_that_fold_alike(listed):
    dictionary = listed({"s": {"Maße": [], "Masse": [], "👍🏽": [], "👍🏿": []}}, language="de")
    for text in ("Maße", "Masse", "👍🏽", "👍🏿"):
        assert found(dictionary, text) == [(text, text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("my state is or", ["OR"]), ("ca or or", ["CA", "OR"]), ("ca or in town", ["CA"])],
)
def test_a_slots_name_or_a_sibling_tells_a_common_word(listed, text, expected):
    dictionary = listed({"state": {"OR": [], "IN": [], "CA": []}})
    assert [value for value, _ in found(dictionary, text)] == expected


@given(st.text("a北京ชาपानी서울에ق\u064eｗİ👍🏽\u200d\xad '’.,5\ud800", max_size=20))
def test_offsets_point_at_the_phrase_in_any_text(listed, text):
    values = ["a", "北京", "ชา", "पान", "서울", "ق", "w", "i", "👍", "0.5"]
    for value, typed in found(listed({"s": dict.fromkeys(values, ())}), text):
        assert phrase_key(typed) == phrase_key(value)
