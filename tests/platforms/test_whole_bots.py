"""Every value of a bot is read, ids are not taken for words, and what is skipped is said."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from platform_samples import ENTRIES, LEX_VALUES, RASA_DOMAIN, RASA_NLU

import dstdict
from dstdict.errors import InputError

PRICE = {"price": {"cheap": ["budget"], "dear": []}}
ANNOTATED = """nlu:
- intent: report
  examples: |
    - it is [low](priority), or [Low](priority), or [medium](priority), or [urgent](priority)
    - [low](priority) for [Ann](person) at [starbucks](shop_name), [3](guests) or [4](guests)
    - [Starbucks](shop_name) for [12](guests)
- synonym: high
  examples: |
    - urgent
"""


def values(path, **options):
    return {s: list(v) for s, v in dstdict.import_lists(path, **options).slots.items()}


def test_rasa_values_that_are_only_annotated_are_read_and_open_entities_are_listed(cli, write):
    result = cli("import", write("nlu.yml", ANNOTATED))
    assert values("nlu.yml") == {"priority": ["high", "low", "medium"], "shop_name": ["Starbucks"]}
    assert "4 values in 2 slots" in result.stdout
    assert "person (people or places" in result.stderr and "guests (amounts" in result.stderr
    assert "Read 4 values in 2 slots." in cli("check", "nlu.yml").stderr


def test_an_open_entity_does_not_take_the_synonyms_of_a_value_that_it_happens_to_annotate(write):
    text = (
        ANNOTATED
        + "- lookup: stars\n  examples: |\n    - 3\n    - three\n"
        + "- synonym: '3'\n  examples: |\n    - three\n"
    )
    assert "guests" not in values(write("nlu.yml", text))


def test_rasas_markdown_training_data_is_named_as_unread(cli, sample, write):
    bot = sample("rasa")
    write("rasa/data/old.md", "## synonym:cheap\n- thrifty\n")
    write("rasa/data/README.md", "About the data.")
    write("rasa/docs/guide.md", "About the bot.")
    for given in (bot, shutil.make_archive("packed", "zip", ".", "rasa")):
        said = cli("import", given).stderr
        assert "data/old.md (Markdown training data" in said and said.count(".md") == 1


@pytest.mark.parametrize(
    ("file", "given"),
    [("old.md", "old.md"), ("bot/data/nlu.md", "bot"), ("bot/nlu/prices.md", "bot")],
)
def test_a_bot_with_only_markdown_data_is_told_how_to_convert_it(write, file, given):
    write(file, "## synonym:cheap\n- thrifty\n")
    with pytest.raises(InputError, match=r"old Markdown data.*rasa data convert"):
        dstdict.import_lists(given)


def test_other_markdown_is_not_taken_for_rasas(write):
    write("project/docs/menlu.md", "## Prices\n- cheap\n")
    with pytest.raises(InputError, match="holds no lists that were recognised"):
        dstdict.import_lists("project")


@pytest.mark.parametrize(
    "folder", ["tests", "train_test_split", "data_backup", "backup/data", "utils"]
)
def test_only_what_rasa_trains_on_is_read_or_written(cli, sample, write, listed, folder):
    bot = sample("rasa")
    text = RASA_NLU.replace("budget", "stale") + "- synonym: a\n  examples: |\n    - b\n"
    other = write(f"rasa/{folder}/nlu.yml", text)
    assert f"{folder}/nlu.yml (`rasa train` does not read it)" in cli("import", bot).stderr
    assert dstdict.import_lists(bot).accepted() == PRICE
    dstdict.export(listed({"price": {"dear": ["steep"]}}), "rasa", bot, into=bot)
    assert other.read_text() == text and "steep" in (bot / "data/nlu.yml").read_text()


def test_several_rasa_bots_in_one_folder_are_not_mixed(write):
    for name in ("one", "two"):
        write(f"bots/{name}/domain.yml", RASA_DOMAIN)
    with pytest.raises(dstdict.DstdictError, match="several Rasa bots: one, two"):
        dstdict.import_lists("bots")


def test_new_data_goes_beside_a_domain_folder_and_the_config_gives_the_language(
    write, listed, caplog
):
    write("bot/domain/parts/price.yml", RASA_DOMAIN)
    write("bot/config.yml", "language: zh")
    assert dstdict.import_lists("bot").language == "zh"
    dstdict.export(listed({"price": {"dear": ["贵"]}}, language="zh"), "rasa", "bot", into="bot")
    assert "贵" in Path("bot/data/dstdict.yml").read_text()
    assert "JiebaTokenizer, and `use_word_boundaries: false`" in caplog.text


def test_a_merge_gives_the_bots_own_synonyms_their_lookup_entries(write):
    path = write("nlu.yml", ANNOTATED + "    - really bad\n")
    assert [found.code for found in dstdict.check(path)] == ["never-fires"]
    dstdict.export(dstdict.import_lists(path), "rasa", path, into=path)
    assert dstdict.check(path) == []


def test_a_name_keeps_its_capitals_in_the_filled_slot(listed):
    dictionary = listed({"venue": {"Café Zinc": [], "diner": []}})
    dstdict.export(dictionary, "rasa", "nlu.yml")
    blocks = [
        item for item in yaml.safe_load(Path("nlu.yml").read_text())["nlu"] if "synonym" in item
    ]
    assert blocks == [{"synonym": "Café Zinc", "examples": "- café zinc\n"}]
    assert dstdict.import_lists("nlu.yml").accepted() == dictionary.accepted()


def test_a_calm_bot_is_told_what_it_needs(write, listed, caplog):
    write("bot/domain.yml", RASA_DOMAIN.replace("from_entity\n        entity: cost", "from_llm"))
    dstdict.export(listed({"price": {"dear": ["steep"]}}), "rasa", into="bot")
    assert "from_entity mapping" in caplog.text and "NLUCommandAdapter" in caplog.text


DOOR = {
    "hassil": ("l.yaml", "language: de\nlists: {cover: {values: [{in: 'Tür[e]', out: door}]}}"),
    "dialogflow-es": ("cover_entries_de.json", '[{"value": "door", "synonyms": ["Tür"]}]'),
    "spacy": ("p.jsonl", '{"label": "cover", "id": "door", "pattern": "Tür"}'),
    "watson": (
        "s.json",
        '{"entities": [{"entity": "cover", "values": [{"value": "door", "synonyms": ["Tür"]}]}]}',
    ),
    "rasa": ("cover.yml", "nlu:\n- intent: a\n  examples: |\n    - [Tür](cover:door)"),
}


@pytest.mark.parametrize("platform", DOOR)
def test_an_id_is_built_from_what_is_said_and_never_becomes_a_phrase(write, platform):
    bot = write(*DOOR[platform])
    found = dstdict.import_lists(bot, language="de")
    assert found.ontology.slots["cover"].values["door"].say == "Tür"
    assert [match.value for match in dstdict.Matcher(found).find("door, Tür")] == ["door"]
    found.save("d.json")
    Path("d.json").write_text(
        Path("d.json").read_text().replace('"door": [', '"door": [{"phrase": "Pforte"},')
    )
    dstdict.export("d.json", platform, bot, into=bot)
    dstdict.export("d.json", "hassil", "new.yaml")
    for text in (bot.read_text(), Path("new.yaml").read_text()):
        assert "Pforte" in text
        assert not any(
            listed in text for listed in ("- door", "(door", "|door", '["door', '"pattern": "door')
        )


@pytest.mark.parametrize(
    ("value", "say"), [("spectacles", None), ("OPT_2", "specs"), ("2", "specs")]
)
def test_in_english_only_what_nobody_would_say_is_an_id(write, value, say):
    bot = write("item_entries_en.json", json.dumps([{"value": value, "synonyms": ["specs"]}]))
    assert dstdict.import_lists(bot).ontology.slots["item"].values[value].say == say


def test_an_identifier_whose_words_are_listed_is_not_merged(write, listed):
    bot = write("l.yaml", "lists: {room: {values: [{in: living room, out: living_room}]}}")
    (added,) = dstdict.export(
        listed({"room": {"living_room": ["lounge"]}}), "hassil", into=bot
    ).added
    assert added.phrases == ("lounge",)


def test_hassil_keeps_local_lists_contexts_and_locales(write, listed):
    bot = write("l.yaml", """language: pt-BR
intents:
  Paint:
    data:
    - sentences: ["{cor}"]
      expansion_rules: {azul: "(azul|anil)"}
      lists:
        cor: {values: [{in: <azul>, out: blue}, {in: verde, context: {domain: light}}]}
""")  # fmt: skip
    found = dstdict.import_lists(bot)
    assert found.accepted() == {"Paint.cor": {"blue": ["azul", "anil"], "verde": []}}
    assert (found.language, found.ontology.slots["Paint.cor"].say) == ("pt-BR", "cor")
    dstdict.export(
        listed({"Paint.cor": {"verde": ["esverdeado"]}}, language="pt_BR"), "hassil", bot, into=bot
    )
    data = yaml.safe_load(bot.read_text())
    assert "lists" not in data
    added = data["intents"]["Paint"]["data"][0]["lists"]["cor"]["values"][-1]
    assert added == {"in": "esverdeado", "out": "verde", "context": {"domain": "light"}}
    dstdict.export(listed({"cor": {"azul": []}}, language="pt_BR"), "hassil", "new.yaml")
    assert yaml.safe_load(Path("new.yaml").read_text())["language"] == "pt-BR"


def test_home_assistants_own_list_names_are_warned_of(listed):
    done = dstdict.export(
        listed({name: {"a": []} for name in ("area", "volume", "size")}), "hassil"
    )
    assert [(w.code, w.slot) for w in done.warnings] == [
        ("reserved-name", s) for s in ("area", "volume")
    ]


def test_an_alexa_type_has_only_letters_unless_it_extends_a_built_in(listed):
    dstdict.export(
        listed({n: {"a": []} for n in ("room2", "Hotels.area", "AMAZON.City")}), "alexa", "o.json"
    )
    names = [found["name"] for found in json.loads(Path("o.json").read_text())["types"]]
    assert names == ["room_two", "Hotels_area", "AMAZON.City"]


def test_watsons_mentions_are_read_and_pruned(write, caplog):
    def example(text):
        return {
            "text": f"a {text} one",
            "mentions": [{"entity": "price", "location": [2, 2 + len(text)]}],
        }

    skill = {
        "intents": [{"intent": "buy", "examples": [example("Budget"), example("dear")]}],
        "entities": [{"entity": "price", "values": [{"value": "cheap", "synonyms": ["budget"]}]}],
    }
    path = write("skill.json", json.dumps(skill))
    assert dstdict.import_lists(path).accepted() == PRICE
    slots = {
        "price": {
            "cheap": [{"phrase": "budget", "status": "rejected"}],
            "dear": [{"phrase": "steep"}],
        }
    }
    dstdict.export(
        dstdict.Dictionary.model_validate({"slots": slots}), "watson", path, into=path, prune=True
    )
    assert dstdict.import_lists(path).accepted() == {"price": {"cheap": [], "dear": ["steep"]}}
    assert "a Budget one" in path.read_text() and "goes by context" in caplog.text


def test_excluded_phrases_of_cx_are_our_never(sample, write):
    bot = sample("cx-package")
    write(
        f"{bot}/entityTypes/price/excludedPhrases/en.json",
        '{"excludedPhrases": [{"value": "dear sir"}]}',
    )
    found = dstdict.import_lists(bot)
    assert found.ontology.slots["price"].values["dear"].never == ("dear sir",)
    dstdict.export(found, "dialogflow-cx", "api.json")
    assert json.loads(Path("api.json").read_text())["excludedPhrases"] == [{"value": "dear sir"}]
    assert dstdict.import_lists("api.json").ontology == found.ontology


def test_an_older_es_agent_has_the_entries_in_the_entitys_file(write, listed):
    write("agent/entities/price.json", json.dumps({"id": "1", "name": "price", "entries": ENTRIES}))
    assert dstdict.import_lists("agent").accepted() == PRICE
    dstdict.export(listed({"size": {"large": ["big"]}}), "dialogflow-es", "agent", into="agent")
    assert (
        json.loads(Path("agent/entities/size.json").read_text())["entries"][0]["value"] == "large"
    )


def test_lex_limits_its_slot_types_and_says_that_an_array_is_no_request(listed):
    def export(count):
        return dstdict.export(listed({f"s{n}": {"a": []} for n in range(count)}), "lex", "o.json")

    assert "cannot be sent as one array" in export(2).advice
    assert "outside English" in export(101).warnings[0].problem
    with pytest.raises(dstdict.DstdictError, match="allows 250"):
        export(251)


def test_a_bare_array_of_lex_values_is_a_slot_type(write, listed):
    path = write("price.json", json.dumps(LEX_VALUES))
    dstdict.export(listed({"price": {"dear": ["steep"]}}), "lex", path, into=path)
    assert dstdict.import_lists(path).accepted() == {
        "price": {"cheap": ["budget"], "dear": ["steep"]}
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Bot/BotLocales/en_GB/BotLocale.json", '{"identifier": "en_GB"}'),
        (
            "v1.json",
            '{"metadata": {"importType": "LEX"}, "resource": {"locale": "en-GB", "intents": []}}',
        ),
        ("t.yaml", "Bot: {Type: 'AWS::Lex::Bot', Properties: {BotLocales: [{LocaleId: en_GB}]}}"),
    ],
)
def test_a_lex_bot_with_no_custom_type_gets_its_first(write, listed, name, text):
    write(f"bot/{name}", text)
    with pytest.raises(dstdict.DstdictError, match="holds no lists of values for Lex"):
        dstdict.import_lists("bot")
    dstdict.export(listed(PRICE), "lex", "bot", into="bot")
    assert dstdict.import_lists("bot").accepted() == PRICE


@pytest.mark.parametrize(
    ("language", "code"), [("en", "en-us"), ("de_DE", "de"), ("pt", "pt-br"), ("zh-TW", "zh-hant")]
)
def test_clu_gets_a_language_code_that_it_knows(listed, language, code):
    dstdict.export(listed(PRICE, language=language), "clu", "o.json")
    assert json.loads(Path("o.json").read_text())["metadata"]["language"] == code


def test_a_clu_project_in_en_has_its_lists_under_en_us(sample):
    path = sample("clu")
    path.write_text(path.read_text().replace('"en-us"', '"en"', 1).replace('"category"', '"name"'))
    assert dstdict.import_lists(path).accepted() == PRICE


@pytest.mark.parametrize(
    "token", ["Cheap", "low-cost", "low cost", "don't", "a/c", "cheap", "3.5", "a.m."]
)
def test_check_finds_the_lower_patterns_that_spacy_cannot_match(write, token):
    spacy = pytest.importorskip("spacy")
    pattern = {"label": "price", "id": "x", "pattern": [{"LOWER": token}]}
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([pattern])
    can_match = bool(nlp(f"a {token} one").ents)
    codes = [found.code for found in dstdict.check(write("p.jsonl", json.dumps(pattern)))]
    assert ("never-fires" in codes) != can_match


def test_a_state_that_is_also_said_is_built_from_what_it_means(write):
    bot = write("l.yaml", "lists: {room: {values: [{in: (occupied|on), out: 'on'}]}}")
    found = dstdict.import_lists(bot)
    assert found.ontology.slots["room"].values["on"].say == "occupied"
    assert dstdict.Matcher(found).find("on")


def test_a_merge_says_if_training_will_not_find_the_data(write, listed, caplog):
    for folder, place in (("usual", "data/nlu.yml"), ("flat", "nlu.yml")):
        write(f"{folder}/domain.yml", RASA_DOMAIN)
        write(f"{folder}/{place}", ANNOTATED)
        dstdict.export(listed({"price": {"dear": ["posh"]}}), "rasa", folder, into=folder)
        assert ("--data" in caplog.text) == (folder == "flat")


MAPPING = {"insurance": [{"type": "from_entity", "entity": "kind"}, {"type": "from_text"}]}


@pytest.mark.parametrize("kind", ["categorical", "rasa.shared.core.slots.CategoricalSlot"])
@pytest.mark.parametrize("form", [MAPPING, {"required_slots": MAPPING, "ignored_intents": ["hi"]}])
def test_a_rasa_2_slot_joins_the_entity_that_its_form_maps(write, kind, form):
    slots = {"insurance": {"type": kind, "values": ["life", "home"]}}
    forms = {"quote": form, "newer": {"required_slots": ["insurance"]}, "empty": None}
    write("bot/domain.yml", yaml.safe_dump({"slots": slots, "forms": forms}))
    write("bot/data/nlu.yml", "nlu:\n- intent: inform\n  examples: |\n    - my [house](kind)\n")
    assert values("bot") == {"insurance": ["life", "home", "house"]}
    assert dstdict.import_lists("bot").ontology.slots["insurance"].entity == "kind"
