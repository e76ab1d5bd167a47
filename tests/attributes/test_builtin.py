"""The built-in model, with the real encoder, WordNet and the shipped weights."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dstdict
from dstdict.attributes.builtin.weights import WEIGHTS_FILE


@pytest.fixture(scope="module")
def builtin(wordnet):
    return dstdict.AttributeModel.load("builtin")


def test_contrast_needs_no_data_folder_and_no_torch(builtin):
    builtin.predict([("frog", "snail", "legs")])  # Filling the cache may import more.
    code = (
        "import sys; from dstdict.cli import app; "
        "app('attributes contrast builtin espresso cappuccino'.split(), standalone_mode=False); "
        "assert not {'torch', 'transformers', 'sklearn'} & sys.modules.keys()"
    )
    environment = {name: value for name, value in os.environ.items() if name != "DSTDICT_DATA"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    _, espresso, cappuccino = shown.splitlines()
    assert "black coffee" in espresso and "cinnamon" in cappuccino


def test_predict_and_evaluate_take_the_name(wordnet, cli, write):
    lines = "frog,snail,legs,1\nsnail,Frog,legs,0\ncar,bicycle,wheels,0\nfrog,qzxv,legs,0\n"
    truth = write("truth.txt", lines)
    result = cli("attributes", "predict", "builtin", truth)
    assert result.stdout == lines and "qzxv" in result.stderr
    assert (
        json.loads(cli("attributes", "evaluate", "builtin", truth, "--json").stdout)["macro_f1"]
        == 1
    )


def test_the_slots_name_selects_the_sense(builtin):
    (pair,) = builtin.contrast(["checking", "savings"], about="account")
    assert "interest" in [found.attribute for found in pair.attributes[1]]


def test_an_unrelated_attribute_is_vetoed_and_explained(builtin, cli):
    assert not builtin.explain("frog", "snail", "legs").unrelated
    shown = cli("attributes", "explain", "builtin", "frog", "snail", "expensive").stdout
    assert "does not tell" in shown and "Too little ties it to frog" in shown


def test_an_answer_does_not_depend_on_what_was_asked_before(builtin):
    triples = [("car", "bicycle", "engine"), ("credit card", "cash", "plastic"), ("a", "b", "c")]
    builtin.predict(triples)
    alone = dstdict.AttributeModel.load("builtin").explain(*triples[1])
    assert builtin.explain(*triples[1]).score == pytest.approx(alone.score, abs=1e-4)


WORDS = (
    st.sampled_from(["Frogs", "legs", "air-cooled", "emoji", "café", "the", "10", ""]) | st.text()
)


@settings(max_examples=40)
@given(triple=st.tuples(WORDS, WORDS, WORDS))
def test_any_words_get_an_explanation_that_adds_up_to_the_answer(builtin, triple):
    found = builtin.explain(*triple)
    assert found.intercept + sum(s.share for s in found.shares) == pytest.approx(found.score)
    assert builtin.predict([triple]) == [found.answer]
    builtin.contrast(triple[:2], about=triple[2])


def test_a_folder_or_file_of_that_name_comes_first(world, cli, write):
    answers = write("builtin", "frog,snail,legs,0\n")
    assert dstdict.score_attributes(answers, answers).macro_f1 == 1
    answers.unlink()
    shutil.copytree(world / "model", "builtin")
    assert "Wikipedia lead" in dstdict.AttributeModel.load("builtin").coefficients


def test_it_is_small_and_cannot_be_saved(builtin):
    assert WEIGHTS_FILE.stat().st_size < 10_000
    with pytest.raises(dstdict.DstdictError, match="cannot be saved"):
        builtin.save("model")


def test_without_wordnet_it_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setenv("DSTDICT_WORDNET", "nowhere")
    assert "wordnet-base" in cli("attributes", "contrast", "builtin", "a", "b", status=2).stderr
