import shutil
import zipfile
from pathlib import Path

import pytest
import yaml
from platform_samples import HASSIL, RASA_NLU, SAMPLES

import dstdict
from dstdict.platforms.rasa.bot import Bot

MORE = {
    "price": {
        "cheap": ["budget", "low cost"],
        "dear": ["très cher", "o'er the top"],
        "no": ["nil"],
    },
    "size": {"large": ["big"]},
}


def only_grew(before, after):
    remaining = iter(after)
    return all(byte in remaining for byte in before.replace(b"null", b""))


@pytest.mark.parametrize("shape", SAMPLES)
def test_a_merge_only_adds_and_a_second_one_changes_nothing(contents, shape, listed, sample):
    platform, has_room, _ = SAMPLES[shape]
    source = sample(shape)
    before, once, twice = contents(source), Path("once", source.name), Path("twice", source.name)
    assert dstdict.export(listed(MORE), platform, once, into=source).added
    assert contents(source) == before
    assert all(only_grew(before[name], contents(once)[name]) for name in before)
    found = dstdict.import_lists(once).accepted()
    assert found == (MORE if has_room else {"price": MORE["price"]})
    again = dstdict.export(listed(MORE), platform, twice, into=once)
    assert (again.added, again.also_added, contents(twice)) == ((), (), contents(once))


@pytest.mark.parametrize("shape", sorted(set(SAMPLES) - {"rasa"}))
def test_merging_a_bots_own_lists_back_changes_no_byte(contents, shape, sample):
    source = sample(shape)
    dstdict.export(dstdict.import_lists(source), SAMPLES[shape][0], "copy", into=source)
    assert contents("copy") == contents(source)


def test_rasa_gets_what_its_synonyms_need(listed, sample):
    dstdict.export(listed({"price": {"cheap": ["low cost"]}}), "rasa", "out", into=sample("rasa"))
    assert Path("out/data/nlu.yml").read_text() == RASA_NLU.replace("    - budget\n", """\
    - budget
    - low cost
- lookup: "cost"
  examples: |
    - low cost
    - budget
    - cheap
    - dear
- intent: "inform"
  examples: |
    - [cheap](cost)
    - [dear](cost)
""")  # fmt: skip
    assert yaml.safe_load(Path("out/domain.yml").read_text())["intents"] == ["greet", "inform"]
    assert dstdict.check("out") == []


def test_a_new_lookup_entry_goes_before_one_that_would_shadow_it(listed, write):
    path = write("nlu.yml", "nlu:\n- lookup: area\n  examples: |\n    - west\n    - north")
    dstdict.export(listed({"area": {"north east": [], "south": []}}), "rasa", path, into=path)
    assert "- west\n    - north east\n    - north\n    - south\n" in path.read_text()


def test_hassil_keeps_an_items_context_and_the_type_of_its_value(listed, write):
    path = write("lists.yaml", HASSIL.replace("out: cheap", "out: 1"))
    dstdict.export(listed({"price": {"1": ["low"]}}), "hassil", "out.yaml", into=path)
    items = yaml.safe_load(Path("out.yaml").read_text())["lists"]["price"]["values"]
    assert items[-1] == {"in": "low", "out": 1, "context": {"domain": "shop"}}


def test_json_additions_take_their_neighbours_layout(listed, write):
    text = '{"entities": [ {\n  "value": "a",\n  "synonyms": [ "a" ],\n  "languageCode": "en"\n} ]}'
    path = write("size/entities/en.json", text)
    dstdict.export(listed({"size": {"a": ["b"]}}), "dialogflow-cx", "out.json", into=path)
    assert Path("out.json").read_text() == text.replace('[ "a" ]', '[ "a", "b" ]')


def test_a_zip_is_copied_whole_and_other_languages_are_untouched(listed):
    files = SAMPLES["es-archive"][2]
    with zipfile.ZipFile("agent.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    dstdict.export(listed({"price": MORE["price"]}), "dialogflow-es", "new.zip", into="agent.zip")
    with zipfile.ZipFile("new.zip") as archive:
        changed = [name for name in files if archive.read(name).decode() != files[name]]
    assert changed == ["entities/price_entries_en.json"]


def test_a_dry_run_prints_the_additions_and_writes_nothing(cli, listed, sample):
    listed({"price": {"cheap": ["budget", "low cost"], "free": []}}).save("d.json")
    merge = ["export", "d.json", "--to", "watson", "--into", sample("watson-csv"), "-o", "out"]
    assert cli(*merge, "--dry-run").stdout == "+ price > cheap: low cost\n+ price > free (new)\n"
    assert not Path("out").exists()


def test_a_generated_phrase_gives_way_to_the_bots_own(sample):
    entry = {"phrase": "budget", "sources": ["vectors"], "score": 0.9, "reviewed": False}
    dictionary = dstdict.Dictionary.model_validate({"slots": {"price": {"dear": [entry]}}})
    done = dstdict.export(dictionary, "alexa", None, into=sample("alexa-model"))
    assert (done.added, [warning.phrase for warning in done.warnings]) == ((), ["budget"])


def test_a_failed_merge_leaves_nothing_half_written(contents, listed, sample, monkeypatch):
    source = sample("es-archive")
    before, write_bytes, written = contents("."), Path.write_bytes, []

    def fills_the_disk(path, content):
        if written:
            raise OSError(28, "No space left on device")
        written.append(write_bytes(path, content))

    monkeypatch.setattr(Path, "write_bytes", fills_the_disk)
    for output in ("copy", source):
        written.clear()
        with pytest.raises(dstdict.DstdictError, match="No space left"):
            dstdict.export(listed(MORE), "dialogflow-es", output, into=source)
        assert contents(".") == before


def test_an_alias_is_not_added_to(listed, write):
    path = write("l.yaml", "shared: &list [a]\nlists:\n  size:\n    values: *list\n")
    with pytest.raises(dstdict.DstdictError, match=r"line 4: .*alias"):
        dstdict.export(listed({"size": {"b": []}}), "hassil", "out.yaml", into=path)


def test_another_platforms_project_is_refused(listed, sample):
    with pytest.raises(dstdict.DstdictError, match="holds no files for Lex"):
        dstdict.export(listed(MORE), "lex", "out", into=sample("rasa"))


def test_rasa_gets_no_entity_for_a_slot_that_only_its_actions_fill(
    contents, listed, sample, caplog
):
    domain = (bot := sample("rasa")) / "domain.yml"
    own = "  balance:\n    type: categorical\n    values: [low]\n    mappings: [{type: custom}]\n"
    domain.write_text(domain.read_text() + own)
    done = dstdict.export(listed({"balance": {"low": ["sad"]}}), "rasa", "out", into=bot)
    assert not done.added and "balance: not merged" in caplog.text
    assert b"balance" not in contents("out")[Path("data/nlu.yml")]


def test_a_rejected_phrase_that_the_bot_still_has_is_pointed_out(sample, caplog):
    rejected = {"price": {"cheap": [{"phrase": "Budget", "status": "rejected"}]}}
    dstdict.export(
        dstdict.Dictionary.model_validate({"slots": rejected}), "rasa", into=sample("rasa")
    )
    assert "still has them: 'budget' (data/nlu.yml:10)" in caplog.text


@pytest.mark.parametrize("value", ["yes", "Yes"])
def test_a_rejected_phrase_is_pointed_out_in_its_own_slot_alone(write, caplog, value):
    bot = write("bot.csv", f"parking,yes,with parking\nWifi,{value},with parking\n")
    wifi = {"yes": [{"phrase": "with parking", "status": "rejected"}]}
    slots = {"parking": {"yes": [{"phrase": "with parking"}]}, "wifi": wifi}
    dstdict.export(dstdict.Dictionary.model_validate({"slots": slots}), "watson", into=bot)
    assert "still has them: 'with parking' (bot.csv:2)." in caplog.text


@pytest.mark.parametrize("status", ["accepted", "rejected"])
def test_slots_that_share_an_entity_must_all_reject_a_phrase(write, caplog, status):
    bot = write("bot.csv", "city,Paris,the capital\n")
    slots = {
        "origin": {"Paris": [{"phrase": "the capital", "status": "rejected"}]},
        "destination": {"Paris": [{"phrase": "the capital", "status": status}]},
    }
    ontology = {"slots": {slot: {"entity": "city", "values": ["Paris"]} for slot in slots}}
    dictionary = dstdict.Dictionary.model_validate({"slots": slots, "ontology": ontology})
    dstdict.export(dictionary, "watson", into=bot)
    assert ("still has them" in caplog.text) == (status == "rejected")


def test_an_untouched_copy_follows_the_bot_and_the_dictionary(contents, listed, sample, write):
    bot, config = sample("rasa"), write("rasa/config.yml", "language: en")
    dstdict.export(listed(MORE), "rasa", "out", into=bot)
    config.write_text("language: de")
    dstdict.export(listed({"price": {"cheap": []}}), "rasa", "settled", into=bot)
    shutil.copytree("settled", bot, dirs_exist_ok=True)  # so that the next merge changes no file
    dstdict.export(listed({"price": {"cheap": []}}), "rasa", "out", into=bot)
    assert contents("out") == contents(bot)


@pytest.mark.parametrize("name", ["config.yml", "data/nlu.yml"])
def test_an_edit_of_an_earlier_copy_is_not_written_over(listed, sample, write, name):
    bot = sample("rasa")
    write("rasa/config.yml", "language: en")
    dstdict.export(listed(MORE), "rasa", "out", into=bot)
    edited = write(f"out/{name}", "# mine")
    with pytest.raises(dstdict.DstdictError, match=f"changes of its own, in {name}"):
        dstdict.export(listed(MORE), "rasa", "out", into=bot)
    assert edited.read_text() == "# mine"


def test_a_command_parses_a_bot_once_and_a_merge_reads_its_result_back(listed, sample, monkeypatch):
    bot, parsed, parse = sample("rasa"), [], Bot.__init__
    monkeypatch.setattr(Bot, "__init__", lambda *given: parsed.append(parse(*given)))
    dstdict.check(bot)
    assert len(parsed) == 1
    dstdict.export(listed(MORE), "rasa", "out", into=bot)
    assert len(parsed) == 3
