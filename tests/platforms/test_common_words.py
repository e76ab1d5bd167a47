"""Values and phrases that a platform would match where nobody means them, or never."""

import pytest

import dstdict
from dstdict.model.decisions import Draft, Place

STATES = """nlu:
- intent: inform
  examples: |
    - [Maine](state)
- lookup: state
  examples: |
    - Maine
    - Texas
- synonym: ME
  examples: |
    - Maine
- synonym: TX
  examples: |
    - Texas
"""


def lookup_of(path):
    return path.read_text().split("- lookup")[1].split("- synonym")[0].split()


def test_a_merge_does_not_list_a_code_that_is_a_common_word(write, caplog):
    bot = write("nlu.yml", STATES)
    dstdict.export(dstdict.import_lists(bot), None, bot, into=bot)
    assert "TX" in lookup_of(bot) and "ME" not in lookup_of(bot)
    assert "everyday words" not in caplog.text
    assert not dstdict.export(dstdict.import_lists(bot), None, into=bot, dry_run=True).differs


def test_such_a_code_is_rephrased_by_its_phrase_and_still_matched_by_us(write):
    dictionary = dstdict.import_lists(write("nlu.yml", STATES))
    values = dictionary.ontology.slots["state"].values
    assert (values["ME"].say, values["TX"].say) == ("Maine", None)
    found = dstdict.Matcher(dictionary).find("help me move to ME")
    assert [(match.value, match.start) for match in found] == [("ME", 16)]


def test_rejecting_a_values_name_takes_it_out_of_the_bot_for_good(write):
    bot = write("nlu.yml", STATES.replace("    - Texas\n", "    - Texas\n    - TX\n", 1))
    review = Draft(dstdict.import_lists(bot))
    review.reject(Place("slots", "state", "TX"), "TX")
    done = dstdict.export(review.dictionary, None, bot, into=bot, prune=True)
    assert [listing.phrase for listing in done.removed] == ["TX"] and "TX" not in lookup_of(bot)
    assert dstdict.import_lists(bot).accepted()["state"]["TX"] == ["Texas"]
    assert not dstdict.export(review.dictionary, None, into=bot, dry_run=True, prune=True).differs


@pytest.mark.parametrize("platform", ["rasa", "spacy", "clu"])
def test_an_export_names_every_common_word_until_it_is_rejected(listed, caplog, platform):
    codes = {code: [f"state {code}"] for code in ("HI", "ID", "IN", "ME", "OH", "OK", "OR", "TX")}
    review = Draft(listed({"state": codes}))
    review.reject(Place("slots", "state", "HI"), "hi")
    dstdict.export(review.dictionary, platform, dry_run=True)
    named = [code for code in codes if f"(state > {code})" in caplog.text]
    assert named == ["ID", "IN", "ME", "OH", "OK", "OR"]


def test_a_generated_phrase_that_rasa_cannot_match_is_left_out_quietly(tmp_path):
    generated = {"phrase": "n.y.", "score": 0.5, "sources": ["phrasebook"], "reviewed": False}
    slots = {"state": {"new york": [generated, {"phrase": "n.y.c."}]}}
    dictionary = dstdict.Dictionary.model_validate({"slots": slots})
    done = dstdict.export(dictionary, "rasa", path := tmp_path / "nlu.yml")
    assert [found.phrase for found in done.warnings] == ["n.y.c."]
    assert "n.y.\n" not in path.read_text() and "n.y.c.\n" in path.read_text()
