import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import dstdict
from dstdict.model.phrases import as_words, spelling_key
from dstdict.platforms import PLATFORMS

WITH_LISTS = [name for name in PLATFORMS if not PLATFORMS[name].has_only_hints]
AWKWARD = [
    *["no", "on", "null", "007", "12:30", "1.50", "sick_leave", "saveImages", "c++", "$$"],
    *["=1+1", "<b>x</b>", "${HOME}", "/x/", "a||b"],
    *["Crème Brûlée", "chef's special", "a, b", 'the "big" one', "tea (iced)", "[a] {b}", "- x"],
    *["# no comment", "a: b", "a;b", "back\\slash", "@home", "🍕", "Mr. Coffee"],
]
texts = st.sampled_from(AWKWARD) | st.text("aB é,\"'()[]{}|\\:#-*&;", min_size=1, max_size=6)
texts = texts.map(lambda text: " ".join(text.split())).filter(bool)


@st.composite
def lists(draw):
    pool = iter(draw(st.lists(texts, min_size=8, max_size=8, unique_by=spelling_key)))
    return {
        slot: {next(pool): [next(pool) for _ in range(count)] for count in counts}
        for slot, counts in {"first": (2, 0), "second": (1, 1)}.items()
    }


def generated(slots):
    """A dictionary whose phrases come with scores, or with None for the user's own."""

    def entry(phrase, score):
        made = {"score": score, "sources": ["vectors"], "reviewed": False}
        return {"phrase": phrase} | (made if score else {})

    entries = {
        slot: {value: [entry(*pair) for pair in found.items()] for value, found in values.items()}
        for slot, values in slots.items()
    }
    return dstdict.Dictionary.model_validate({"slots": entries})


def round_trip(dictionary, platform, name="out"):
    done = dstdict.export(dictionary, platform, name)
    return dstdict.import_lists(name, format=platform).accepted(), done.warnings


@pytest.mark.parametrize("platform", WITH_LISTS)
@settings(max_examples=60)
@given(before=lists(), suffix=st.sampled_from(["", ".zip", ".json", ".yml"]))
def test_awkward_text_comes_back_or_is_refused_by_name(platform, listed, before, suffix):
    usable = {"rasa": ".zip .yml", "hassil": ".yml", "spacy": "", "watson": ".json"}
    default = ".json .zip" if platform.startswith(("dialogflow", "lex")) else ".json"
    suffix = suffix if suffix in usable.get(platform, default).split() else ""
    every = [t for values in before.values() for v in values for t in (v, *values[v])]
    with TemporaryDirectory() as folder:
        try:
            after, warnings = round_trip(listed(before), platform, f"{folder}/out{suffix}")
        except dstdict.DstdictError as error:
            pattern = {"rasa": r"\$\{", "watson": "^/.*/$", "spacy": r"\|\|"}.get(platform)
            unfit = [text for text in every if re.search(pattern or r"^[() ]+$", text)]
            assert platform not in ("lex", "alexa", "clu", "hassil")
            assert any(text in str(error) for text in unfit), error
            assert not any(Path(folder).iterdir())
            return
    rewritten = {w.phrase for w in warnings if w.code == "limit-characters"}
    for slot, values in before.items():
        assert set(after[slot]) == set(values)
        for value, phrases in values.items():
            assert set(phrases) - rewritten <= set(after[slot][value])
            extra = set(after[slot][value]) - {*phrases, as_words(value)}
            assert not extra or not rewritten.isdisjoint([value, *phrases])


@pytest.mark.parametrize("platform", WITH_LISTS)
def test_repeats_are_written_once_and_values_that_differ_by_case_both_stay(platform, listed):
    before = {"item": {"air conditioner": ["AC", "ac"], "Loans": ["credit"], "loans": []}}
    after, warnings = round_trip(listed(before), platform)
    assert after == {"item": {"air conditioner": ["AC"], "Loans": ["credit"], "loans": []}}
    assert "'AC' and 'ac' are written once" in str(warnings[0])


@pytest.mark.parametrize(("platform", "name"), [("rasa", "o.yml"), ("hassil", "o.yaml")])
def test_yaml_exports_quote_what_yaml_would_misread(platform, name, listed):
    values = "yes no on off null 007 12:30".split()
    dstdict.export(listed({"on": {value: [f"say {value}"] for value in values}}), platform, name)
    data = yaml.safe_load(Path(name).read_text())
    if platform == "rasa":
        assert [item["synonym"] for item in data["nlu"] if "synonym" in item] == values
    else:
        assert {item["out"] for item in data["lists"]["on"]["values"]} == set(values)


def test_rasa_gets_a_lookup_table_longest_first_and_the_examples_that_make_it_fire(listed):
    dictionary = listed({"area": {"north": ["up top"], "north east": [], "c++": []}})
    done = dstdict.export(dictionary, "rasa", "nlu.yml")
    intent, synonym, lookup = yaml.safe_load(Path("nlu.yml").read_text())["nlu"]
    assert intent["examples"] == "- [north](area)\n- [north east](area)\n"
    assert synonym == {"synonym": "north", "examples": "- up top\n"}
    assert lookup == {"lookup": "area", "examples": "- north east\n- up top\n- north\n- c++\n"}
    assert [(w.code, w.value) for w in done.warnings] == [("never-fires", "c++")]
    assert [found.value for found in dstdict.check("nlu.yml")] == ["c++"]


def test_a_phrase_that_two_slots_claim_matters_only_where_synonyms_are_global():
    def claimed(score):
        return generated({"size": {"medium": {"mid": None}}, "price": {"moderate": {"mid": score}}})

    assert round_trip(claimed(None), "lex", "lex") == (claimed(None).accepted(), ())
    with pytest.raises(dstdict.DstdictError, match="'mid' is ambiguous"):
        dstdict.export(claimed(None), "rasa", "rasa")
    after, (warning,) = round_trip(claimed(0.5), "rasa", "rasa")
    assert after == {"size": {"medium": ["mid"]}, "price": {"moderate": []}}
    assert (warning.code, warning.slot, warning.phrase) == ("global-clash", "price", "mid")


def test_slots_that_share_a_value_share_its_phrases_in_rasa():
    dictionary = generated({slot: {"yes": {"sure": 0.5}} for slot in ("parking", "wifi")})
    assert round_trip(dictionary, "rasa") == (dictionary.accepted(), ())


def test_dialogflow_keeps_a_bracketed_value_and_rewrites_its_synonym(cli, listed):
    listed({"drink": {"tea (iced)": []}}).save("d.json")
    message = cli("export", "d.json", "--to", "dialogflow-es", "-o", "out").stderr
    assert "is written as 'tea iced'" in message
    entries = json.loads(Path("out/drink.json").read_text())["entities"]
    assert entries == [{"value": "tea (iced)", "synonyms": ["tea iced"]}]


@pytest.mark.parametrize(
    ("platform", "phrases"),
    [("watson", ["fits", "x" * 65]), ("dialogflow-es", [f"word {n}" for n in range(200)])],
)
def test_past_a_limit_your_own_are_refused_and_the_weakest_generated_left_out(platform, phrases):
    with pytest.raises(dstdict.DstdictError, match=r"allows (64|200)"):
        dstdict.export(generated({"s": {"v": dict.fromkeys(phrases)}}), platform, "out")
    assert not Path("out").exists()
    scored = {phrase: 1 / rank for rank, phrase in enumerate(phrases, 1)}
    after, warnings = round_trip(generated({"s": {"v": dict(reversed(scored.items()))}}), platform)
    assert set(after["s"]["v"]) == set(phrases[:-1])
    assert [warning.phrase for warning in warnings] == phrases[-1:]


def test_names_are_made_legal_and_reported_or_else_refused(listed):
    after, (warning,) = round_trip(listed({"price  range (€)": {"a": []}}), "lex")
    assert (list(after), warning.code) == (["price_range"], "limit-name")
    for slots in (["a b", "a_b"], ["цена"], ["x" * 31]):
        with pytest.raises(dstdict.DstdictError, match=f"{slots[-1]}: Dialogflow ES"):
            dstdict.export(listed({slot: {"a": []} for slot in slots}), "dialogflow-es", "es")


def test_a_folder_with_other_files_is_not_written_over(listed, sample):
    dictionary, bot = listed({"price": {"cheap": []}}), sample("rasa")
    before = (bot / "domain.yml").read_text()
    with pytest.raises(dstdict.DstdictError, match="already holds other files"):
        dstdict.export(dictionary, "rasa", bot)
    assert (bot / "domain.yml").read_text() == before
    for _ in range(2):
        dstdict.export(dictionary, "rasa", "out")


def test_a_dry_run_checks_the_shape_that_the_output_names(cli, listed):
    listed({"price": {"cheap": []}, "size": {"big": []}}).save("d.json")
    export = "export", "d.json", "--to", "dialogflow-es", "--dry-run", "-o"
    cli(*export, "out.csv", status=2)
    cli(*export, "out.zip")
    assert not Path("out.zip").exists()


def test_rasa_keeps_a_language_of_three_letters(listed):
    dstdict.export(listed({"price": {"mura": []}}, language="fil-PH"), "rasa", "out")
    assert yaml.safe_load(Path("out/config.yml").read_text())["language"] == "fil"
