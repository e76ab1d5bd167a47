"""The resolver, with the real encoders and the shipped weights."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dstdict
from dstdict.model.decisions import Draft, Place
from dstdict.vectors.learned_map import map_path

SLOTS = {
    "priority": ["LOW", "MEDIUM", "HIGH"],
    "time": ["morning", "afternoon", "evening"],
    "room": ["Studio 7 North", "Studio 3 East", "Studio 1 West"],
    "device": {"values": {"Wall Plug 4": ["fish tank"], "Wall Plug 5": []}},
    "topic": ["billing", "delivery", "returns"],
    "price": ["cheap", "moderate", "expensive"],
    "guests": ["1", "2", "3"],
    "restaurant name": ["The Golden Wok", "Pizza Express", "Pizza Hut"],
    "currency": ["USD", "EUR"],
    "class": ["first class", "economy"],
    "parking": {"kind": "boolean"},
    "reply": ["yes", "no"],
    "colour": ["red", "blue", "any"],
    "payment": {"values": {"cash": [], "CC": {"say": "credit card", "never": ["debit card"]}}},
}


def imported(slots, language="en"):
    return dstdict.import_lists(dstdict.Ontology(slots=slots, language=language))


@pytest.fixture(scope="module", params=["imported", "built"])
def resolve(request, wordnet):
    """Resolve with each slot in a dictionary of its own."""
    make = dstdict.import_lists if request.param == "imported" else dstdict.build
    whole = make(dstdict.Ontology(slots=SLOTS))
    resolvers = {
        slot: dstdict.Resolver(
            whole.model_copy(update={"slots": {slot: values}, "slot_phrases": {}})
        )
        for slot, values in whole.slots.items()
    }
    return lambda slot, text, options=None: resolvers[slot].resolve(slot, text, options)


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("priority", "urgent", "HIGH"),
        ("priority", "banana", None),
        ("room", "studio 3", "Studio 3 East"),
        ("room", "Studio three, please", "Studio 3 East"),
        ("room", "studio 4", None),
        ("device", "Wall Plug 4, fish tank", "Wall Plug 4"),
        ("device", "wall plug 6", None),
        ("topic", "I was charged twice", "billing"),
        ("topic", "gardening", None),
        ("price", "um, somewhere a student could afford", "cheap"),
        ("price", "it doesn't cost much", "cheap"),
        ("price", "expensvie", "expensive"),
        ("price", "cheap or expensive", None),
        ("price", "not cheap, expensive", "expensive"),
        ("price", "cheap. Sorry, I mean expensive", "expensive"),
        ("price", "I don't mind", "dontcare"),
        ("price", "any", "dontcare"),
        ("price", "I don't mind expensive", "expensive"),
        ("price", "what's the weather like?", None),
        ("price", "price?", None),
        ("price", "prices", None),
        ("price", "tell", None),
        ("parking", "what's", None),
        ("price", "", None),
        ("price", "42", None),
        ("guests", "three of us", "3"),
        ("guests", "4", None),
        ("guests", "twenty one", None),
        ("guests", "the big one", None),
        ("restaurant name", "golden wok please", "The Golden Wok"),
        ("restaurant name", "pizza", None),
        ("restaurant name", "the chinese one", None),
        ("currency", "GBP", None),
        ("class", "second class", None),
        ("parking", "yes please", "true"),
        ("parking", "no thanks", "false"),
        ("parking", "I don't need parking", "false"),
        ("reply", "no preference", "dontcare"),
        ("colour", "I don't care", "any"),
        ("payment", "debit card", None),
        ("payment", "with my debit card", None),
    ],
)
def test_an_answer_gets_its_value_or_none(resolve, slot, text, value):
    found = resolve(slot, text)
    # A class that is not listed may be taken for the other one, but never for `first class`.
    assert found.value == value or (slot == "class" and found.value == "economy")
    assert (found.how is None) == (found.value is None) and not (value and found.negated)


@pytest.mark.parametrize(
    ("slot", "text", "readings"),
    [
        ("priority", "not urgent", [("LOW", False), ("HIGH", True)]),
        ("price", "not the cheap one", [("cheap", True)]),
        ("price", "not one of the cheap ones", [("cheap", True)]),
        ("price", "nothing too luxurious", [("expensive", True), ("cheap", False)]),
        ("time", "I can't do sunrise", [("morning", True), (None, True)]),
        ("room", "not studio 3", [("Studio 3 East", True)]),
    ],
)
def test_a_denial_is_never_a_plain_choice(resolve, slot, text, readings):
    found = resolve(slot, text)
    assert (found.value, found.negated) in readings


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("the last one", "evening"),
        ("the second one", "afternoon"),
        ("I'll take the 1st", "morning"),
        ("option three", "evening"),
        ("2", "afternoon"),
        ("the one in the middle", "afternoon"),
        ("the last but one", "afternoon"),
        ("the fifth one", None),
    ],
)
def test_a_position_needs_the_options(resolve, text, value):
    found = resolve("time", text, SLOTS["time"])
    assert (found.value, found.how) == (value, value and "position")
    assert resolve("time", text).value is None


def test_an_idiom_with_a_cue_is_no_denial(resolve):
    found = resolve("price", "um, something that won't break the bank")
    assert (found.value or found.alternatives[0].value, found.negated) == ("cheap", False)


def test_a_position_may_be_denied(resolve):
    found = resolve("time", "not the first one", SLOTS["time"])
    assert (found.value, found.negated) == ("morning", True)


def test_a_number_in_a_name_is_no_position(resolve):
    for text in ("studio 3", "3", "number 3"):
        assert resolve("room", text, SLOTS["room"]).value == "Studio 3 East"
    assert resolve("room", "2", SLOTS["room"]).value is None
    assert resolve("room", "the third one", SLOTS["room"]).value == "Studio 1 West"


def test_what_fits_several_values_is_declined_with_them(resolve):
    found = resolve("room", "studio")
    assert found.value is None
    assert [other.value for other in found.alternatives] == SLOTS["room"]


def test_each_step_says_that_it_chose():
    resolver = dstdict.Resolver(imported({"price": SLOTS["price"]}))
    steps = [resolver.resolve("price", text).how for text in ("cheap", "cheep", "low cost")]
    assert steps == ["listed", "typo", "meaning"]


def test_a_review_counts_at_once():
    draft = Draft(imported({"room": ["living room", "kitchen", "bedroom"]}))

    def value_of(text):
        return dstdict.Resolver(draft.dictionary).resolve("room", text).value

    assert (value_of("lounge"), value_of("the zone")) == ("living room", None)
    draft.reject(Place("slots", "room", "living room"), "lounge")
    draft.accept(Place("slots", "room", "kitchen"), "zone")
    assert [*map(value_of, ["the lounge", "lounges", "the zone"])] == [None, None, "kitchen"]


def test_a_rejected_phrase_hides_the_listed_one_within_it(listed):
    draft = Draft(listed({"habitat": {"rocks": ["rock"], "trees": []}}))
    draft.reject(Place("slots", "habitat", "rocks"), "rock music")
    resolver = dstdict.Resolver(draft.dictionary)
    assert resolver.resolve("habitat", "rock music").value is None
    assert resolver.resolve("habitat", "under a rock").value == "rocks"


def test_what_is_said_of_another_slot_is_left_aside():
    slots = {
        "price": SLOTS["price"],
        "food": ["thai", "north american"],
        "area": ["north", "south"],
    }
    resolver = dstdict.Resolver(imported(slots))
    assert resolver.resolve("price", "thai, and low cost").value == "cheap"
    assert resolver.resolve("area", "north american food").value is None
    assert resolver.resolve("price", "I don't care about the area").value is None
    assert resolver.resolve("area", "I don't care about the area").value == "dontcare"


@pytest.mark.parametrize(
    ("language", "values", "text", "expected"),
    [
        ("de", ["günstig", "teuer"], "etwas preiswertes bitte", ("günstig", False)),
        ("de", ["günstig", "teuer"], "das ist mir egal", ("dontcare", False)),
        ("de", ["günstig", "teuer"], "das zweite", ("teuer", False)),
        ("fr", ["bon marché", "cher"], "pas trop cher", ("cher", True)),
        ("es", ["barato", "caro"], "algo económico", ("barato", False)),
        ("zh", ["便宜", "昂贵"], "廉价", ("便宜", False)),
    ],
)
def test_other_languages(language, values, text, expected):
    found = dstdict.Resolver(imported({"s": values}, language)).resolve("s", text, values)
    assert (found.value, found.negated) == expected


def test_more_caution_only_declines_more():
    dictionary = imported({"topic": SLOTS["topic"]})
    texts = ["billing", "I was charged twice", "the courier", "a parcel", "money", "gardening"]
    chosen = [
        {
            t
            for t in texts
            if dstdict.Resolver(dictionary, min_confidence=c).resolve("topic", t).value
        }
        for c in (0, 0.7, 1)
    ]
    assert chosen[0] > chosen[1] > chosen[2] == {"billing"}


@settings(max_examples=60)
@given(text=st.text(st.characters(), max_size=30) | st.sampled_from(["\ud800 a", "not " * 500]))
def test_any_text_gets_a_sound_resolution(resolve, text):
    found = resolve("price", text, SLOTS["price"])
    chances = [found.confidence, *(other.confidence for other in found.alternatives)]
    assert found.text == text and found.value in (None, "dontcare", *SLOTS["price"])
    assert min(chances) >= 0 and sum(chances) <= 1.005


def test_the_command_answers_every_line(cli):
    imported({"time": SLOTS["time"]}).save("d.json")
    offered = ["--option", "evening", "--option", "morning"]
    printed = cli("resolve", "d.json", "time", *offered, input="the first\n\nat dawn\n").stdout
    first, empty, last = map(json.loads, printed.splitlines())
    assert first == {
        "text": "the first",
        "slot": "time",
        "value": "evening",
        "confidence": 1.0,
        "how": "position",
        "negated": False,
        "alternatives": [],
    }
    assert (empty["value"], last["value"], last["how"]) == (None, "morning", "meaning")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tme"], "no slot 'tme'. Did you mean 'time'?"),
        (["time", "--option", "night"], "'night' is not a value of 'time'"),
        (["time", "--min-confidence", "70"], "from 0 to 1"),
        (["time", "--min-confidence", "nan"], "from 0 to 1"),
    ],
)
def test_a_wrong_argument_is_refused_with_no_input(cli, arguments, message):
    imported({"time": SLOTS["time"]}).save("d.json")
    assert message in cli("resolve", "d.json", *arguments, status=2, input="").stderr


def test_resolving_needs_no_torch_and_a_listed_answer_no_encoder():
    imported({"time": SLOTS["time"]}).save("d.json")
    script = """
import sys
sys.modules["torch"] = sys.modules["transformers"] = None  # Importing them now fails.
import dstdict
resolver = dstdict.Resolver("d.json")
for text in ("morning", "at dawn"):
    print(resolver.resolve("time", text).value, "onnxruntime" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["morning", "False", "morning", "True"]


def test_each_encoders_weights_are_under_3_mb():
    sizes = [path.stat().st_size for path in map_path("any").parent.glob("*.safetensors")]
    assert len(sizes) == 2 and max(sizes) < 3e6


@pytest.mark.parametrize(
    ("text", "value"), [("or", "OR"), ("it", "IT"), ("may", "May"), ("I'd like may", "May")]
)
def test_a_common_word_is_a_value_as_a_whole_answer(text, value):
    found = dstdict.Resolver(imported({"code": ["IN", "OR", "IT", "May"]})).resolve("code", text)
    assert (found.value, found.how) == (value, "listed")


def test_a_slot_may_be_named_with_its_tool_and_a_bare_name_lists_the_tools(listed):
    lists = {"unit": {"mile": []}, "a.status": {"open": []}, "b.status": {"sent": []}}
    resolver = dstdict.Resolver(listed(lists))
    assert resolver.resolve("route.unit", "mile").value == "mile"
    with pytest.raises(dstdict.DstdictError, match=r"a\.status, b\.status"):
        resolver.resolve("status", "open")
    with pytest.raises(dstdict.DstdictError, match="5 is not text"):
        resolver.resolve("unit", 5)
