import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from platform_samples import HASSIL, SAMPLES

import dstdict
from dstdict.api.source import read_source
from dstdict.platforms import PLATFORMS

PRICE = {"price": {"cheap": ["budget"], "dear": []}}


@pytest.mark.parametrize("shape", SAMPLES)
def test_every_shape_is_recognised_in_a_folder_and_in_a_zip(shape, sample):
    path = sample(shape)
    with zipfile.ZipFile("bot.zip", "w") as archive:
        archive.writestr("__MACOSX/._price.json", b"\0\5")
        for name, text in SAMPLES[shape][2].items():
            archive.writestr(f"inner/{name}", text)
    assert dstdict.import_lists(path).accepted() == PRICE
    assert dstdict.import_lists("bot.zip").accepted() == PRICE


@pytest.mark.parametrize("name", ["price.json", "price_entries_en.json"])
def test_one_file_of_an_archive_is_enough(name, sample):
    assert dstdict.import_lists(sample("es-archive") / "entities" / name).accepted() == PRICE


def test_what_is_no_list_is_left_alone_and_listed(cli, sample):
    assert "code (a regexp entity)" in cli("import", sample("es-archive")).stderr


def test_language_chooses_among_a_bots_lists(cli, sample):
    path = sample("es-archive")
    german = dstdict.import_lists(path, language="de")
    assert (german.language, german.accepted()) == ("de", {"price": {"cheap": ["billig"]}})
    assert "Choose from: de, en" in cli("import", path, "--language", "fr", status=2).stderr


def test_a_platforms_own_names_come_back_in_the_export(sample):
    dstdict.export(dstdict.import_lists(sample("alexa-type")), "alexa", "out.json")
    assert json.loads(Path("out.json").read_text())["types"][0]["values"][0]["id"] == "LOW"
    dstdict.export(dstdict.import_lists(sample("rasa")), "rasa", "out.yml")
    assert '- lookup: "cost"' in Path("out.yml").read_text()


def test_an_ambiguous_file_names_the_choices(cli, write):
    path = write("size.csv", "small,tiny\nlarge,big\n")
    message = cli("import", path, status=2).stderr
    assert "--from watson" in message
    assert "--from dialogflow-es" in message
    found = dstdict.import_lists(path, format="dialogflow-es")
    assert found.accepted() == {"size": {"small": ["tiny"], "large": ["big"]}}


@pytest.mark.parametrize("to", ["csv", "json"])
def test_our_own_formats_import_whatever_the_file_is_called(to, listed):
    lists = {"price": {"cheap": ["low cost", "low-cost"], "low_end": ["low end"], "no": []}}
    dstdict.export(listed(lists), to, "out")
    assert dstdict.import_lists("out").accepted() == lists


def test_a_phrase_under_two_values_is_kept_with_a_warning(cli, write):
    path = write("o.yaml", "slots: {meal: {values: {breakfast: [brunch], lunch: [brunch]}}}")
    assert "'brunch' under breakfast and lunch" in cli("import", path, "-o", "d.json").stderr
    found = dstdict.Dictionary.load("d.json").accepted()
    assert found == {"meal": {"breakfast": ["brunch"], "lunch": ["brunch"]}}


def test_importing_again_keeps_reviewed_entries(listed, sample):
    listed({"price": {"dear": ["steep"]}}).save("d.json")
    found = dstdict.import_lists(sample("watson-csv"), "d.json")
    assert found.accepted() == {"price": {"cheap": ["budget"], "dear": ["steep"]}}


def test_rasa_annotations_are_synonyms_and_a_lone_block_is_named_after_its_file(write):
    path = write("extras.yml", """nlu:
- intent: ask
  examples: |
    - a [tiny]{"entity": "size", "value": "small"} or [big](size:large) one for [Ann](person)
- synonym: no
  examples: |
    - nope
""")  # fmt: skip
    found = dstdict.import_lists(path).accepted()
    assert found == {"size": {"small": ["tiny"], "large": ["big"]}, "extras": {"no": ["nope"]}}


def test_hassil_templates_are_expanded(write):
    text = HASSIL.replace("<thrifty>", '"low[(-| )cost] \\\\(ish\\\\)"')
    found = dstdict.import_lists(write("lists.yaml", text)).accepted()
    assert found["price"]["cheap"] == ["low-cost (ish)", "low cost (ish)", "low (ish)"]


@pytest.mark.parametrize(
    ("template", "problem"),
    [
        ("(a|b)" * 40, "expands past the limit"),
        ("(" + ";".join("abcdefghijklm") + ")", "expands past the limit"),
        ("(" * 3000 + "a" + ")" * 3000, "expands past the limit"),
        ("<thrifty>", "expands past the limit"),
        ("<missing>", "<missing> is not defined"),
        ("(open", "not a valid template"),
    ],
    ids=range(6),
)
def test_a_bad_template_is_refused_at_its_line(template, problem, write):
    text = HASSIL.replace("in: <thrifty>", f'in: "{template}"').replace("|budget", "|<thrifty>")
    with pytest.raises(dstdict.DstdictError, match=f"line 9: .*{problem}"):
        dstdict.import_lists(write("lists.yaml", text))


@pytest.mark.parametrize("name", ["../escaped.txt", "/tmp/escaped.txt", "a\\..\\..\\escaped.txt"])
def test_a_zip_cannot_reach_outside_its_folder(name, cli, listed):
    with zipfile.ZipFile("bot.zip", "w") as archive:
        archive.writestr("lists.yaml", HASSIL)
        archive.writestr(name, "text")
    listed(PRICE).save("d.json")
    merge = ["export", "d.json", "--to", "hassil", "--into", "bot.zip", "-o", "deep/out"]
    assert "outside its folder" in cli(*merge, status=2).stderr
    assert not Path("deep").exists()


def test_a_zip_cannot_unpack_past_the_limit(cli, monkeypatch):
    monkeypatch.setattr("dstdict.platforms.projects.project.MAX_PROJECT_BYTES", 2**20)
    with zipfile.ZipFile("bot.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("lists.yaml", HASSIL + " " * 2**20)
    assert "unpacks past the limit of 1 MB" in cli("import", "bot.zip", status=2).stderr


def test_a_wrong_shape_is_an_error_with_its_place(cli, write):
    path = write("a.json", '{"displayName": "a", "entities": [{"value": "b", "synonyms": "c"}]}')
    assert "entities > 0 > synonyms: found 'c'" in cli("import", path, status=2).stderr


def test_a_bot_is_a_source_for_build(sample, toy_vectors):
    built = dstdict.build(sample("lex-archive"), vectors=toy_vectors, method="radius")
    assert {"budget", "inexpensive"} <= set(built.accepted()["price"]["cheap"])


def test_import_check_and_export_load_no_numeric_library(sample):
    script = (
        "import dstdict, sys; dstdict.check(sys.argv[1]);"
        "dstdict.export(dstdict.import_lists(sys.argv[1]), 'lex', 'out');"
        "print(*{'torch', 'transformers', 'nltk', 'spacy'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", script, sample("rasa")]) == b""


def test_real_exports_come_back_whole(data):
    paths = sorted((data / "platforms").glob("*/")) + sorted((data / "platforms").rglob("*.*"))
    assert len(paths) > 10
    for number, path in enumerate(paths):
        platform = read_source(path, None, {}).bot.platform
        name = next(name for name in PLATFORMS if PLATFORMS[name] is platform)
        before = dstdict.import_lists(path)
        dstdict.export(before, name, f"out{number}")
        after = dstdict.import_lists(f"out{number}").accepted()
        for slot, values in before.accepted().items():
            assert set(after[slot]) == set(values), path
            for value, phrases in values.items():
                kept = {text.lower() for text in (value, *after[slot][value])}
                assert kept >= {phrase.lower() for phrase in phrases}, path


@pytest.mark.parametrize("above", ["Our entities\n\n", "sep=,\n", "# Exported\n# by hand,,\n"])
def test_a_title_above_watsons_table_is_skipped(write, above):
    path = write("entities.csv", f"{above}price,cheap,budget\nprice,dear\n")
    assert dstdict.import_lists(path).accepted() == {"price": {"cheap": ["budget"], "dear": []}}


def test_a_lone_cell_above_dialogflows_table_is_ambiguous(write, cli):
    path = write("price.csv", 'Prices\n"cheap","cheap","budget"\n"dear","dear"\n')
    assert "line 1: has one cell, and could be a title" in cli("import", path, status=2).stderr
