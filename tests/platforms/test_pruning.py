"""Syncing both ways: what a review rejects leaves the bot, and what we merged stays ours."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from platform_samples import RASA_NLU, SAMPLES

import dstdict
from dstdict.model.decisions import Draft, Place
from dstdict.platforms import PLATFORMS

POOL = [
    "low cost",
    "thrifty",
    "très cher",
    "o'er the top",
    "a, b",
    "Mr. Coffee",
    "no",
    "007",
    "high-end",
]


def deciding(accepted=(), rejected=()):
    """A dictionary of `price`, from (value, phrase) pairs."""
    slots = {"cheap": [{"phrase": "budget"}], "dear": []}
    for status, pairs in (("accepted", accepted), ("rejected", rejected)):
        for value, phrase in pairs:
            slots[value].append({"phrase": phrase, "status": status})
    return dstdict.Dictionary.model_validate({"slots": {"price": slots}})


def lists_in(bot):
    return {v: set(phrases) for v, phrases in dstdict.import_lists(bot).accepted()["price"].items()}


def test_the_samples_cover_every_platform_that_has_lists():
    with_lists = {name for name in PLATFORMS if not PLATFORMS[name].has_only_hints}
    assert {platform for platform, _, _ in SAMPLES.values()} == with_lists


@pytest.mark.parametrize("shape", SAMPLES)
@settings(max_examples=15)
@given(
    st.dictionaries(
        st.sampled_from(POOL),
        st.tuples(st.sampled_from(["cheap", "dear"]), st.booleans()),
        min_size=1,
    )
)
def test_merging_all_and_pruning_some_equals_merging_the_rest(contents, shape, fates):
    everything = [(value, phrase) for phrase, (value, _) in fates.items()]
    rejected = [(value, phrase) for phrase, (value, stays) in fates.items() if not stays]
    rest = [pair for pair in everything if pair not in rejected]
    platform, _, files = SAMPLES[shape]
    with TemporaryDirectory() as folder:
        bots = []
        for name in ("pruned", "rest"):
            for file, text in files.items():
                Path(folder, name, file).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name, file).write_bytes(text.encode())
            bots.append(Path(folder, name, *(files if len(files) == 1 else ())))
        pruned, plain = bots
        dstdict.export(deciding(everything), platform, pruned, into=pruned)
        dstdict.export(deciding(rest, rejected), platform, pruned, into=pruned, prune=True)
        dstdict.export(deciding(rest), platform, plain, into=plain)
        assert lists_in(pruned) == lists_in(plain)
        assert not dstdict.export(
            deciding(rest, rejected), platform, into=pruned, prune=True
        ).differs
        # Once a value has had phrases, nothing shows whether its list was null, empty or absent.
        if any(value == "dear" for value, _ in rest) or all(v != "dear" for v, _ in everything):
            after, expected = contents(pruned), contents(plain)
            if platform == "rasa":  # The entries of a lookup table that are of one length may swap.
                after, expected = (
                    {n: sorted(c[n].splitlines()) for n in c} for c in (after, expected)
                )
            assert after == expected


@pytest.mark.parametrize("shape", SAMPLES)
def test_the_bots_own_phrase_is_pruned_and_a_moved_one_changes_its_value(shape, sample):
    bot, platform = sample(shape), SAMPLES[shape][0]
    dstdict.export(deciding([("cheap", "steep")]), platform, bot, into=bot)
    draft = Draft(dstdict.import_lists(bot))
    draft.reject(Place("slots", "price", "cheap"), "budget")
    draft.move(Place("slots", "price", "cheap"), "steep", "dear")
    done = dstdict.export(draft.dictionary, platform, bot, into=bot, prune=True)
    assert {found.phrase for found in done.removed} == {"budget", "steep"}
    assert lists_in(bot) == {"cheap": set(), "dear": {"steep"}}


@pytest.mark.parametrize("shape", SAMPLES)
def test_build_merge_and_build_again_changes_nothing(shape, sample, toy_vectors):
    bot, platform = sample(shape), SAMPLES[shape][0]
    first = dstdict.build(bot, "d.json", vectors=toy_vectors, threshold=0.01)
    saved = Path("d.json").read_bytes()
    assert "inexpensive" in first.accepted()["price"]["cheap"]
    assert dstdict.export("d.json", platform, bot, into=bot).added
    dstdict.build(bot, "d.json", vectors=toy_vectors, threshold=0.01)
    assert Path("d.json").read_bytes() == saved


def test_a_merged_phrase_keeps_its_record_though_the_threshold_rises(sample, toy_vectors):
    bot = sample("alexa-type")
    first = dstdict.build(bot, "d.json", vectors=toy_vectors, threshold=0.01)
    dstdict.export("d.json", "alexa", bot, into=bot)
    bot.write_text(bot.read_text().replace('"budget"', '"budget", "by hand"'))
    for again in (
        dstdict.build(bot, "d.json", vectors=toy_vectors, threshold=1),
        dstdict.import_lists(bot, "d.json"),
    ):
        assert again.find("inexpensive") == first.find("inexpensive")
        assert again.ontology.slots["price"].values["cheap"].synonyms == ("budget", "by hand")


def test_without_prune_every_line_that_holds_a_rejected_phrase_is_named(sample, caplog):
    bot = sample("rasa")
    dstdict.export(deciding([("cheap", "low")]), "rasa", bot, into=bot)
    before = (bot / "data/nlu.yml").read_text()
    dstdict.export(deciding(rejected=[("cheap", "low")]), "rasa", bot, into=bot)
    lines = [n for n, line in enumerate(before.split("\n"), 1) if line == "    - low"]
    assert len(lines) == 2 and all(f"'low' (data/nlu.yml:{n})" in caplog.text for n in lines)
    assert (bot / "data/nlu.yml").read_text() == before


def test_rasa_loses_the_annotation_and_the_leftover_lookup_entry_but_keeps_the_sentence(sample):
    nlu = (bot := sample("rasa")) / "data/nlu.yml"
    more = """- lookup: cost
  examples: |
    - leftover
    - budget
    - cheap
    - dear
- intent: order
  examples: |
    - a [low]{"entity": "cost", "value": "cheap"} one, not [dear](cost)
    - [steep](cost:cheap) please
"""
    nlu.write_text(RASA_NLU + more)
    decided = deciding([("dear", "steep")], [("cheap", p) for p in ("low", "leftover", "steep")])
    dstdict.export(decided, "rasa", bot, into=bot, prune=True)
    assert "- a low one, not [dear](cost)\n" in nlu.read_text()
    assert '- [steep]{"entity": "cost", "value": "dear"} please\n' in nlu.read_text()
    assert lists_in(bot) == {"cheap": {"budget"}, "dear": {"steep"}}


def test_a_synonym_that_another_entity_keeps_stays_in_rasas_shared_block(listed):
    dstdict.export(listed({s: {"yes": ["sure"]} for s in ("parking", "wifi")}), "rasa", "nlu.yml")
    slots = {
        "parking": {"yes": [{"phrase": "sure"}]},
        "wifi": {"yes": [{"phrase": "sure", "status": "rejected"}]},
    }
    dictionary = dstdict.Dictionary.model_validate({"slots": slots})
    dstdict.export(dictionary, "rasa", "nlu.yml", into="nlu.yml", prune=True)
    assert dstdict.import_lists("nlu.yml").accepted() == dictionary.accepted()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "\n    - Value: low  # from May\n    # and then\n    - Value: budget\n",
            "\n    # from May\n    # and then\n    - Value: budget\n",
        ),
        (
            " [{Value: low},  # a note\n    {Value: budget}]\n",
            " [ # a note\n    {Value: budget}]\n",
        ),
        (" [{Value: budget}, {Value: low}]  # a note\n", " [{Value: budget}]  # a note\n"),
    ],
)
def test_comments_outlast_a_prune(write, before, after):
    start = "Name: price\nSlotTypeValues:\n- SampleValue: {Value: dear}\n"
    start += "- SampleValue: {Value: cheap}\n  Synonyms:"
    path = write("type.yaml", start + before)
    dstdict.export(deciding(rejected=[("cheap", "low")]), "lex", path, into=path, prune=True)
    assert path.read_text() == start + after


def test_one_phrase_leaves_a_hassil_template_or_a_spacy_choice(write):
    rejecting = deciding(rejected=[("cheap", "cheapest")])
    lists = write(
        "l.yaml",
        "lists:\n price:\n  values:\n  - dear\n  - {in: '(cheap[est]|budget)', out: cheap}\n",
    )
    dstdict.export(rejecting, "hassil", lists, into=lists, prune=True)
    assert (
        yaml.safe_load(lists.read_text())["lists"]["price"]["values"][1]["in"] == "(cheap|budget)"
    )
    choice = {
        "label": "price",
        "id": "cheap",
        "pattern": [{"LOWER": {"IN": ["cheap", "cheapest", "budget"]}}],
    }
    patterns = write("p.jsonl", json.dumps(choice) + "\n")
    dstdict.export(rejecting, "spacy", patterns, into=patterns, prune=True)
    assert json.loads(patterns.read_text().split("\n")[0])["pattern"] == [
        {"LOWER": {"IN": ["cheap", "budget"]}}
    ]


def test_check_is_a_gate_that_writes_nothing(cli, sample, contents):
    bot = sample("watson-csv")

    def check(status):
        before = contents(".")
        printed = cli("export", "d.json", "--into", bot, "--check", status=status).stdout
        assert contents(".") == before
        return printed

    deciding([("dear", "steep")]).save("d.json")
    assert check(1) == "+ price > dear: steep\n"
    cli("export", "d.json", "--into", bot, "-o", bot)
    assert check(0) == "No difference.\n"
    deciding(rejected=[("dear", "steep")]).save("d.json")
    assert check(1) == "- price > dear: steep (entities.csv:3)\n"
    deciding().save("d.json")
    assert check(1) == "? price > dear: steep (entities.csv:3)\n"


def test_a_dry_run_shows_what_a_prune_would_remove(cli, sample):
    before = (bot := sample("lex-v1")).read_bytes()
    deciding(rejected=[("cheap", "budget")]).save("d.json")
    shown = cli("export", "d.json", "--into", bot, "-o", bot, "--prune", "--dry-run").stdout
    assert shown.startswith("- price > cheap: budget (price.json:") and bot.read_bytes() == before


def test_reviewed_only_ships_nothing_unread(cli):
    made = {"sources": ["vectors"], "reviewed": False}
    entries = [
        {"phrase": "own", "reviewed": False},
        {"phrase": "unread", **made},
        {"phrase": "read", **made, "reviewed": True},
    ]
    dstdict.Dictionary.model_validate({"slots": {"s": {"v": entries}}}).save("d.json")
    shipped = cli("export", "d.json", "--to", "json", "-o", "-", "--reviewed-only").stdout
    assert json.loads(shipped) == {"s": {"v": ["own", "read"]}}
    assert os.listdir() == ["d.json"]


def test_diff_can_fail_a_job(cli):
    deciding().save("old.json")
    deciding([("dear", "steep")]).save("new.json")
    cli("diff", "old.json", "new.json")
    cli("diff", "old.json", "old.json", "--exit-code")
    cli("diff", "old.json", "new.json", "--exit-code", status=1)


def test_a_block_that_is_pruned_away_leaves_its_comments_and_a_valid_file(sample, write):
    bot = sample("rasa")
    more = write(
        "rasa/data/more.yml",
        "nlu:\n- synonym: dear  # agreed\n  # in May\n  examples: |\n    - posh\n",
    )
    dstdict.export(deciding(rejected=[("dear", "posh")]), "rasa", bot, into=bot, prune=True)
    assert more.read_text() == "nlu: []\n# agreed\n# in May\n"
    only = write("l.yaml", "lists:\n price:\n  values:\n  - in: posh\n    out: dear\n")
    dstdict.export(deciding(rejected=[("dear", "posh")]), "hassil", only, into=only, prune=True)
    assert "posh" not in only.read_text() and dstdict.import_lists(only)


def test_a_lookup_entry_left_by_hand_does_not_become_a_value(sample):
    nlu = (bot := sample("rasa")) / "data/nlu.yml"
    dstdict.export(deciding([("cheap", "low")]), "rasa", bot, into=bot)
    nlu.write_text(nlu.read_text().replace("    - low\n", "", 1))
    deciding(rejected=[("cheap", "low")]).save("d.json")
    assert list(dstdict.import_lists(bot, "d.json").slots["price"]) == ["cheap", "dear"]
    dstdict.export("d.json", "rasa", bot, into=bot, prune=True)
    assert "- low\n" not in nlu.read_text()


def test_a_merged_phrase_is_still_ours_after_a_stricter_build_elsewhere(sample, toy_vectors):
    bot = sample("alexa-type")
    first = dstdict.build(bot, "d.json", vectors=toy_vectors, threshold=0.01)
    dstdict.export("d.json", "alexa", bot, into=bot)
    dstdict.build("d.json", "d.json", vectors=toy_vectors, threshold=1)
    assert dstdict.import_lists(bot, "d.json").find("inexpensive") == first.find("inexpensive")


def test_a_name_keeps_its_capitals_when_its_last_synonym_is_pruned(sample):
    def with_zinc(status):
        slots = {"price": {"Café Zinc": [{"phrase": "zinc", "status": status}]}}
        return dstdict.Dictionary.model_validate({"slots": slots})

    bot = sample("rasa")
    dstdict.export(with_zinc("accepted"), "rasa", bot, into=bot)
    dstdict.export(with_zinc("rejected"), "rasa", bot, into=bot, prune=True)
    assert '"Café Zinc"\n  examples: |\n    - café zinc\n' in (bot / "data/nlu.yml").read_text()


def test_a_value_that_is_another_entitys_synonym_stays_in_its_own_entity(write):
    path = write("nlu.yml", """nlu:
- intent: a
  examples: |
    - [12](stock) in [large](size)
- synonym: large
  examples: |
    - 12
- lookup: stock
  examples: |
    - dozen
    - 12
- lookup: size
  examples: |
    - 12
    - large
- synonym: "12"
  examples: |
    - dozen
""")  # fmt: skip
    assert list(dstdict.import_lists(path).slots["size"]) == ["large"]


def test_a_mistyped_value_is_not_written_back_once_its_phrases_have_moved(write, caplog):
    examples = "- intent: inform\n  examples: |\n    - [health](kind) or [medical](kind)\n"
    bot = write("nlu.yml", f"nlu:\n{examples}- synonym: healh\n  examples: |\n    - medical\n")
    review = Draft(dstdict.import_lists(bot))
    review.move(Place("slots", "kind", "healh"), "medical", "health")
    done = dstdict.export(review.dictionary, None, bot, into=bot, prune=True)
    assert dstdict.import_lists(bot).accepted() == {"kind": {"health": ["medical"]}}
    assert str(done.removed[0]).endswith("moved to health") and "healh: not added" in caplog.text
