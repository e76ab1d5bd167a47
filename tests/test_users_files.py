"""No command loses a user's file or decision, however the files are kept."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from platform_samples import RASA_NLU

import dstdict
from dstdict.platforms import PLATFORMS

LISTS = {"price": {"cheap": ["budget", "low cost"], "dear": ["steep"]}, "size": {"Large": []}}
SHAPES = [
    *((name, f"out{platform.suffix}") for name, platform in PLATFORMS.items()),
    *((name, "out") for name in PLATFORMS),
    *[
        ("rasa", "out.zip"),
        ("lex", "out.json"),
        ("watson", "out.json"),
        ("dialogflow-cx", "out.json"),
    ],
    *[("json", "out.json"), ("csv", "out.csv"), ("csv", "out.xlsx"), ("label-map", "out.json")],
]


@pytest.fixture
def dictionary(listed):
    listed(LISTS).save("d.json")
    return "d.json"


@pytest.mark.parametrize(("to", "output"), SHAPES)
def test_an_earlier_export_is_replaced_with_no_cache(
    cli, listed, dictionary, monkeypatch, to, output, contents
):
    older = {
        "price": {"sick_leave": ["a, b", "tea (iced)"], "Café": [], "dear": ["Mr. Coffee"]},
        "size": {"a": []},
    }
    dstdict.export(listed(older, language="de"), to, output)
    before = contents(output)
    monkeypatch.setenv("DSTDICT_CACHE", "another cache")
    cli("export", dictionary, "--to", to, "-o", output)
    assert contents(output) != before


@pytest.mark.parametrize("to", [*PLATFORMS, "json", "csv", "label-map"])
def test_an_export_replaces_nothing_else_unless_forced(cli, dictionary, sample, write, to):
    shutil.copy(dictionary, "other.json")
    cli("review", dictionary, "--sheet", "sheet.csv")
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("cat.png", b"\x89PNG")
    bots = [sample("rasa") / "data/nlu.yml", *map(sample, ["hassil", "alexa-model", "watson-csv"])]
    for path in map(
        Path, [*bots, "other.json", "sheet.csv", "photos.zip", write("p.csv", "name,age\nbob,3\n")]
    ):
        before = path.read_bytes()
        if (to, path.suffix) != ("dialogflow-es", ".csv"):  # That shape holds only one slot.
            message = cli("export", dictionary, "--to", to, "-o", path, status=2).stderr
            assert "--into" in message and "--force" in message and path.read_bytes() == before
    cli("export", dictionary, "--to", to, "-o", "photos.zip", "--force")
    assert "cat.png" not in zipfile.ZipFile("photos.zip").namelist()


@pytest.mark.parametrize(
    "command",
    [
        "build o.yaml --vectors {v} --fresh -o",
        "import o.yaml -o",
        "review d.json --sheet",
        "vectors fit {v} -o",
        "vectors convert {v} -o",
        "export d.json --into size.yaml -o",
    ],
)
def test_every_command_replaces_only_its_own_kind(cli, write, dictionary, toy_vectors, command):
    write("o.yaml", "slots: {price: [cheap]}")
    write("size.yaml", "lists: {size: {values: [big]}}")
    arguments = [*command.format(v=toy_vectors).split(), "notes.txt"]
    notes = write("notes.txt", "my notes")
    assert "--force" in cli(*arguments, status=2).stderr
    assert notes.read_text() == "my notes"
    cli(*arguments, "--force")
    cli(*arguments)
    assert "my notes" not in notes.read_text()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("tune r.yaml -o out", "out/report.json"),
        ("tune r.yaml -o out", "out/curve.png"),
        ("evaluate r.yaml --predictions p.json", "p.json"),
        ("attributes train r.yaml -o out", "out/attributes.safetensors"),
        ("attributes train-sme r.yaml -o out", "out/sme.safetensors"),
        ("attributes ablate r.yaml -o f.png", "f.png"),
        ("init", "schemas/recipe.schema.json"),
    ],
)
def test_a_long_command_refuses_before_it_starts(cli, write, command, name):
    write("o.yaml", "slots: {price: [cheap]}")
    write("r.yaml", "ontology: o.yaml")
    mine = write(name, "mine")
    assert "--force" in cli(*command.split(), status=2).stderr
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("to", [*PLATFORMS, "json", "csv"])
def test_a_dash_is_standard_output(cli, dictionary, to):
    result = cli("export", dictionary, "--to", to, "-o", "-")
    assert "low cost" in result.stdout and "Wrote" not in result.stdout
    assert json.loads(cli("import", dictionary, "-o", "-").stdout)["format"] == "dstdict-dictionary"
    assert os.listdir() == [dictionary]


def test_links_are_followed_and_a_file_keeps_its_owner_and_mode(
    dictionary, sample, write, contents
):
    bot, real = sample("rasa"), write("elsewhere/real.yml", RASA_NLU)
    shutil.rmtree(bot / "data")
    Path("shared").mkdir()
    Path("shared/nlu.yml").symlink_to(real.absolute())
    Path("shared/loop").symlink_to(bot.absolute())
    (bot / "data").symlink_to(Path("shared").absolute())
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 1234, 1234)
    before = real.stat()
    assert dstdict.import_lists(bot).accepted()["price"]["cheap"] == ["budget"]
    dstdict.export(dictionary, "rasa", "copy", into=bot)
    assert real.read_text() == RASA_NLU and "steep" in Path("copy/data/nlu.yml").read_text()
    dstdict.export(dictionary, "rasa", bot, into=bot)
    assert (
        "steep" in real.read_text()
        and (bot / "data").is_symlink()
        and Path("shared/nlu.yml").is_symlink()
    )
    assert (real.stat().st_uid, real.stat().st_mode) == (before.st_uid, before.st_mode)


def test_merges_at_once_all_land(sample, listed):
    bot, merges = sample("rasa"), []
    for n in range(3):
        listed({"price": {"dear": [f"phrase {n}"]}}).save(f"{n}.json")
        command = [sys.executable, "-m", "dstdict", "export", f"{n}.json", "--into", bot, "-o", bot]
        merges.append(subprocess.Popen(command, env=os.environ | {"DSTDICT_CACHE": f"cache {n}"}))
    assert [merge.wait() for merge in merges] == [0, 0, 0]
    assert len(dstdict.import_lists(bot).accepted()["price"]["dear"]) == 3


def test_an_edit_made_while_a_merge_runs_is_not_lost(sample, dictionary, monkeypatch):
    nlu, merge = sample("rasa") / "data/nlu.yml", PLATFORMS["rasa"].merge

    def merging_slowly(*arguments):
        nlu.write_text(RASA_NLU + "# mine\n")
        return merge(*arguments)

    monkeypatch.setattr(PLATFORMS["rasa"], "merge", merging_slowly)
    with pytest.raises(dstdict.DstdictError, match="changed while this merge ran"):
        dstdict.export(dictionary, "rasa", "rasa", into="rasa")
    assert nlu.read_text().endswith("# mine\n")


@pytest.mark.parametrize("output", ["copy", "copy.zip"])
@pytest.mark.parametrize("has_record", [True, False])
def test_last_weeks_copy_is_replaced_with_no_cache(
    sample, listed, dictionary, monkeypatch, output, has_record
):
    bot = sample("rasa")
    dstdict.export(listed({"price": {"dear": ["steep"]}}), "rasa", output, into=bot)
    monkeypatch.setenv("DSTDICT_CACHE", "another cache")
    if not has_record:
        Path(f".{output}.dstdict.json").unlink()
    dstdict.export(dictionary, "rasa", output, into=bot)
    assert dstdict.import_lists(output).accepted() == LISTS


def test_a_copy_follows_deletions_and_keeps_what_was_made_in_it(sample, dictionary, write):
    bot, gone = sample("rasa"), write("rasa/data/rules.yml", "rules: []")
    dstdict.export(dictionary, "rasa", "copy", into=bot)
    mine = write("copy/notes.txt", "mine")
    gone.unlink()
    dstdict.export(dictionary, "rasa", "copy", into=bot)
    assert mine.exists() and not Path("copy/data/rules.yml").exists()


KILLED = """
import os, sys, dstdict
replace, done = os.replace, []
def dying(new, target):
    if str(target).endswith(".yml") and done.append(target) is None and len(done) == 2:
        os._exit(9)
    replace(new, target)
os.replace = dying
dstdict.export("d.json", "rasa", sys.argv[1], into="rasa")
"""


@pytest.mark.parametrize("output", ["rasa", "copy"])
def test_a_merge_killed_halfway_finishes_when_repeated(sample, dictionary, contents, output):
    dstdict.export(dictionary, "rasa", "expected", into=sample("rasa"))
    shutil.copytree("rasa", "copy")
    assert subprocess.run([sys.executable, "-c", KILLED, output]).returncode == 9
    assert contents(output) != contents("expected")
    dstdict.export(dictionary, "rasa", output, into="rasa")
    assert contents(output) == contents("expected")


def test_clutter_is_not_read_and_secrets_stay_out_of_a_zip(cli, sample, dictionary, write):
    bot = sample("rasa")
    for name in (".git/config", ".env", "models/old.tar.gz", "models/broken.yml"):
        write(f"rasa/{name}", "nlu: [")
    with (bot / "dump.json").open("wb") as file:
        file.truncate(2**30)
    assert "dump.json (too large" in cli("import", bot, "-o", "bot.json").stderr
    cli("export", dictionary, "--into", bot, "-o", "out.zip")
    assert sorted(zipfile.ZipFile("out.zip").namelist()) == ["data/nlu.yml", "domain.yml"]
    for _ in range(2):
        cli("export", dictionary, "--into", bot, "-o", "copy")
    assert Path("copy/dump.json").samefile(bot / "dump.json") and Path("copy/.git/config").exists()


@pytest.mark.parametrize(
    ("encoding", "value", "phrase"),
    [
        ("windows-1251", "дёшево", "недорого"),
        ("windows-1250", "levný", "laciný"),
        ("gbk", "便宜", "实惠"),
    ],
)
def test_another_encoding_is_named_and_a_merge_keeps_the_other_bytes(
    cli, write, listed, encoding, value, phrase
):
    before = f"price,{value},x\r\nprice,y,z\n".encode(encoding)
    bot = write("bot.csv", before)
    unnamed = subprocess.run(
        [sys.executable, "-m", "dstdict", "check", bot], capture_output=True, text=True
    )
    assert unnamed.stderr.count("--encoding") == 1 and "bot.csv" in unnamed.stderr
    assert "--encoding" not in cli("import", bot, "--encoding", encoding).stderr
    assert value in dstdict.Dictionary.load("dictionary.json").slots["price"]
    listed({"price": {value: [phrase]}}).save("d.json")
    cli("export", "d.json", "--into", bot, "-o", bot, "--encoding", encoding)
    assert bot.read_bytes() == before.replace(b",x", f",x,{phrase}".encode(encoding))
    assert (
        value
        in cli(
            "tag", "d.json", write("t.txt", phrase.encode(encoding)), "--encoding", encoding
        ).stdout
    )


def test_a_phrase_that_the_files_encoding_lacks_is_refused(cli, write, listed):
    bot = write("bot.csv", "price,café\nprice,b\n".encode("cp1252"))
    listed({"price": {"b": ["便宜"]}}).save("d.json")
    assert "has no '便'" in cli("export", "d.json", "--into", bot, "-o", bot, status=2).stderr
    assert "not a known encoding" in cli("check", bot, "--encoding", "klingon", status=2).stderr


def test_a_list_that_an_alias_repeats_is_not_added_to(write, listed):
    text = "Name: price\nSlotTypeValues:\n"
    text += "- {SampleValue: {Value: cheap}, Synonyms: &both [{Value: a}]}\n"
    text += "- {SampleValue: {Value: dear}, Synonyms: *both}\n"
    for value in ("cheap", "dear"):
        with pytest.raises(dstdict.DstdictError, match="alias"):
            dstdict.export(
                listed({"price": {value: ["b"]}}), "lex", "t.yaml", into=write("t.yaml", text)
            )


def test_a_slot_typed_in_two_cases_is_one_slot(cli, write):
    write("o.csv", "slot,value\nprice,cheap\nPrice,expensive\n")
    assert "'Price' was read as 'price'" in cli("import", "o.csv").stderr
    assert dstdict.import_lists("o.csv").accepted() == {"price": {"cheap": [], "expensive": []}}


def test_a_cell_of_several_synonyms_and_a_column_of_notes(cli, write):
    write(
        "o.csv",
        'slot,value,synonyms,notes\nprice,cheap,"budget, low cost, bargain",ask\nprice,"1,5"\n',
    )
    assert "ignored 'notes'" in cli("import", "o.csv").stderr
    found = dstdict.import_lists("o.csv").accepted()
    assert found == {"price": {"cheap": ["budget", "low cost", "bargain"], "1,5": []}}
    write("o.csv", 'slot,value,synonyms\ncity,Paris,"Paris, France"\n')
    assert "one phrase each: 'Paris, France' (line 2)" in cli("import", "o.csv").stderr
    write("o.csv", "slot,value,synonyms,notes\nprice,cheap,budget,low cost,bargain\n")
    assert "'notes' may hold a synonym" in cli("import", "o.csv", status=2).stderr


def test_a_workbook_is_an_ontology_and_a_review_sheet(cli, decisions):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    lists = workbook.create_sheet("Lists")
    for row in (
        ["Our lists"],
        ["Slot", "Value", "Synonyms"],
        ["guests", 3, "three", "'=1+2"],
        ["wifi", True],
    ):
        lists.append(row)
    workbook.save("o.xlsx")
    cli("import", "o.xlsx", "-o", "d.json")
    assert dstdict.Dictionary.load("d.json").accepted() == {
        "guests": {"3": ["three", "=1+2"]},
        "wifi": {"true": []},
    }
    assert dstdict.check("o.xlsx") == []
    cli("review", "d.json", "--sheet", "s.xlsx")
    sheet = (workbook := openpyxl.load_workbook("s.xlsx")).active
    assert (sheet["C3"].value, sheet["C3"].data_type) == ("=1+2", "s")
    sheet["D3"] = "reject"
    workbook.save("s.xlsx")
    cli("review", "d.json", "--sheet", "s.xlsx", status=2)
    cli("review", "d.json", "--apply", "s.xlsx")
    assert decisions() == {("3", "=1+2"): "rejected"}


def test_conflict_markers_are_named_with_their_line(cli, dictionary):
    lines = Path(dictionary).read_text().split("\n")
    lines[7:7] = ["<<<<<<< HEAD", "=======", ">>>>>>> theirs"]
    Path(dictionary).write_text("\n".join(lines))
    for command in ("show", "build"):
        assert "line 8: has git's conflict markers" in cli(command, dictionary, status=2).stderr


@pytest.mark.parametrize(
    ("to", "name", "text"),
    [
        ("csv", "o.csv", "slot,value,synonyms\nfood,thai,siamese\n"),
        ("watson", "w.csv", "food,thai,siamese\nfood,pizza,pie\n"),
        ("spacy", "p.jsonl", '{"label": "food", "id": "thai", "pattern": "siamese"}\n'),
    ],
)
def test_another_list_typed_just_as_we_write_is_not_replaced(
    cli, dictionary, write, to, name, text
):
    cli("export", dictionary, "--to", to, "-o", write(name, text), status=2)
    assert Path(name).read_text() == text


def test_an_export_with_an_example_added_by_hand_is_not_replaced(cli, dictionary):
    cli("export", dictionary, "--to", "rasa", "-o", path := Path("nlu.yml"))
    path.write_text(path.read_text().replace("    - [", "    - [mine](price)\n    - [", 1))
    cli("export", dictionary, "--to", "rasa", "-o", path, status=2)


@pytest.mark.parametrize(("cell", "text"), [("C2", "reworded"), ("J1", "notes")])
def test_a_sheet_that_someone_worked_in_is_not_replaced(cli, dictionary, cell, text):
    for _ in range(2):
        cli("review", dictionary, "--sheet", "s.xlsx")
    (workbook := openpyxl.load_workbook("s.xlsx")).active[cell] = text
    workbook.save("s.xlsx")
    cli("review", dictionary, "--sheet", "s.xlsx", status=2)


def test_a_workbook_is_not_merged_into_and_csv_of_that_name_is_still_read(cli, dictionary, write):
    cli("export", dictionary, "--to", "csv", "-o", "real.xlsx")
    merge = ["export", dictionary, "--to", "watson", "--into", "real.xlsx", "-o", "real.xlsx"]
    assert "is a workbook" in cli(*merge, status=2).stderr
    cli("review", dictionary, "--sheet", "s.csv")
    cli("review", dictionary, "--apply", Path("s.csv").rename("s.xlsx"))


def test_code_in_a_models_folder_is_copied_and_a_zip_keeps_its_modes(sample, dictionary, write):
    bot, code = sample("rasa"), write("rasa/actions/models/user.py", "pass")
    dstdict.export(dictionary, "rasa", "copy", into=bot)
    assert not Path("copy/actions/models/user.py").samefile(code)
    code.chmod(0o755)
    shutil.make_archive("bot", "zip", bot)
    dstdict.export(dictionary, "rasa", "bot.zip", into="bot.zip")
    assert zipfile.ZipFile("bot.zip").getinfo("actions/models/user.py").external_attr >> 16 & 0o111
