import json
from pathlib import Path

import pytest
from conftest import ROOT
from platform_samples import SAMPLES

import dstdict
from dstdict.platforms.findings import CODES

FAULTY = """\
slots:
  meal:
    values:
      breakfast: [brunch]
      lunch: [brunch, dinner]
      dinner: [Late Meal, late  meal, high]
      high tea:
  account: [Loans, loans, saving, savings, mortgage, mortage, plan 1, plan 2]
  light: [on, "off", dim]
  country: [iran, iraq, gambia, zambia, north, north east]
  open: [true, false]
"""


def found(source, **options):
    return [(f.code, f.severity, f.line) for f in dstdict.check(source, **options)]


def test_each_fault_is_found_at_its_line(write):
    assert found(write("o.yaml", FAULTY)) == [
        ("ambiguous-phrase", "error", 5),
        ("synonym-is-value", "error", 5),
        ("shadowed", "warning", 6),
        ("duplicate", "warning", 6),
        ("duplicate", "warning", 8),
        ("near-duplicate", "warning", 8),
        ("near-duplicate", "warning", 8),
        ("yaml-boolean", "warning", 9),
    ]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("o.csv", "slot,value,synonyms\nm,a,x\n\nm,b,x\n", 4),
        ("o.json", '{"m": {"a": ["x"],\n"b": [\n"x"]}}', 3),
        ("w.csv", "m,a,x\nm,b,x\n", 2),
    ],
)
def test_other_formats_have_lines_too(name, text, line, write):
    assert found(write(name, text)) == [("ambiguous-phrase", "error", line)]


def test_errors_fail_a_run_unless_ignored(cli, write):
    path = write("o.yaml", FAULTY)
    report = json.loads(cli("check", path, "--json", status=1).stdout)
    assert (report["errors"], report["findings"][0]["phrase"]) == (2, "brunch")
    assert all(finding["remedy"] and finding["file"] for finding in report["findings"])
    lenient = ["check", path, "--ignore", "ambiguous-phrase,synonym-is-value"]
    assert cli(*lenient).stdout.endswith("0 errors, 6 warnings.\n")
    cli(*lenient, "--strict", status=1)
    assert "Did you mean 'duplicate'" in cli("check", path, "--ignore", "duplicat", status=2).stderr


def test_for_adds_a_platforms_limits(listed):
    listed({"size": {"medium": ["mid", "x" * 65]}, "price": {"moderate": ["mid"]}}).save("d.json")
    lines = Path("d.json").read_text().splitlines()
    assert found("d.json") == found("d.json", platform="lex") == []
    for platform, code, text in (("rasa", "global-clash", "mid"), ("watson", "limit-length", "xx")):
        ((found_code, severity, line),) = found("d.json", platform=platform)
        assert (found_code, severity, text in lines[line - 1]) == (code, "error", True)


def test_a_rasa_synonym_with_nothing_to_extract_it_can_never_fire(sample):
    assert found(sample("rasa")) == [("never-fires", "error", 8)]


def test_a_short_lookup_entry_shadows_a_later_longer_one(write):
    text = "nlu:\n- lookup: area\n  examples: |\n    - north\n    - North East\n    - northern\n"
    assert found(write("nlu.yml", text)) == [("shadowed", "error", 5)]


def test_an_unquoted_boolean_is_an_error_for_hassil(write):
    text = "lists:\n  state:\n    values:\n      - {in: lit, out: on}\n      - 'off'\n"
    assert found(write("lists.yaml", text)) == [("yaml-boolean", "error", 4)]


@pytest.mark.parametrize("shape", sorted(set(SAMPLES) - {"rasa"}))
def test_a_sound_bot_has_no_findings(shape, sample):
    assert found(sample(shape)) == []


def test_semantic_finds_opposites_and_misplaced_synonyms(write, wordnet):
    path = write("o.yaml", """slots:
  trend: {values: {increase: [rise, decrease]}}
  drink: {values: {coffee: [espresso], wine: [chardonnay, cappuccino]}}
""")  # fmt: skip
    assert found(path) == []
    findings = dstdict.check(path, semantic=True)
    assert [(f.code, f.phrase) for f in findings] == [
        ("opposite", "decrease"),
        ("nearer-sibling", "cappuccino"),
    ]


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs/checking.md").read_text()
    assert [code for code in CODES if f"`{code}`" not in manual] == []


def test_like_faults_on_one_line_stay_apart(write):
    values = [{"value": "a", "synonyms": ["x" * 65]}]
    skill = {"entities": [{"entity": name, "values": values} for name in ("one", "two")]}
    path = write("skill.json", json.dumps(skill))
    for platform in (None, "csv"):
        found = dstdict.check(path, platform=platform)
        assert [f.slot for f in found if f.code == "limit-length"] == ["one", "two"]
