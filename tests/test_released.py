"""What a release promises: its names stay, and what it stored still opens."""

import inspect
import json
from pathlib import Path

import pytest
import typer
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import dstdict
from dstdict.api.source import read_source
from dstdict.attributes.sme.runs import TrainedSme
from dstdict.cli import app

RELEASED = Path(__file__).parent / "released"
PUBLIC_METHODS = {
    "AttributeModel": "load save predict explain contrast",
    "Dictionary": "load save accepted entries",
    "Matcher": "__init__ find",
    "Resolver": "__init__ resolve prepare",
    "Tracker": "load save start",
    "VectorSpace": "__init__ embed",
}


def commands(command=None, name="dstdict"):
    command = command or typer.main.get_command(app)
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")


def surface():
    """A line for each name, each parameter in its place, and each flag."""
    functions = {n: f for n in dstdict.__all__ if inspect.isfunction(f := getattr(dstdict, n))}
    for owner, names in PUBLIC_METHODS.items():
        functions |= {f"{owner}.{n}": getattr(getattr(dstdict, owner), n) for n in names.split()}
    yield from dstdict.__all__
    for name, function in functions.items():
        for place, p in enumerate(inspect.signature(function).parameters.values()):
            yield f"{name}({place if p.kind < p.KEYWORD_ONLY else '*'}: {p.name})"
    for name, command in commands():
        yield name
        yield from (f"{name} {flag}" for p in command.params for flag in p.opts if flag[0] == "-")


def test_the_public_surface_is_the_one_written_down():
    written, offered = set((RELEASED / "surface.txt").read_text().splitlines()), set(surface())
    assert not written - offered, "Programs may use these, so they must stay."
    assert not offered - written, "Add these to surface.txt, if they are to be kept for good."


def test_every_help_has_an_example(cli):
    for name, _ in commands():
        assert "Example:" in cli(*name.split()[1:], "--help").stdout, name


def test_a_dictionary_of_version_1_opens_whole():
    dictionary = dstdict.Dictionary.load(RELEASED / "dictionary-1.json")
    dictionary.save("again.json")
    stored = json.loads((RELEASED / "dictionary-1.json").read_text())
    again = json.loads(Path("again.json").read_text())
    assert {**again, "version": 1} == stored
    assert "budget" in dictionary.accepted()["price"]["cheap"]


def test_a_recipe_of_version_1_opens():
    found = read_source(RELEASED / "recipe-1.yaml", None, {})
    assert (found.recipe.radius, found.recipe.tracker.hidden) == (0.25, 4)
    assert found.recipe.fit.method == ("retrofit",) and "price" in found.ontology.slots


def test_a_tracker_of_version_1_believes_what_it_did():
    belief = dstdict.Tracker.load(RELEASED / "tracker-1").start().update("something on a budget")
    expected = json.loads((RELEASED / "tracker-1/belief.json").read_text())
    assert belief["price"] == pytest.approx(expected, abs=1e-4)


def test_a_tracker_of_services_and_its_recipe_open_as_they_did():
    folder = RELEASED / "tracker-services-1"
    conversation = dstdict.Tracker.load(folder).start()
    for turn in json.loads((folder / "turns.json").read_text()):
        belief = conversation.update(turn["user"], turn["system"], services=turn["services"])
        assert belief == {s: pytest.approx(own, abs=1e-4) for s, own in turn["belief"].items()}
    assert read_source(folder / "recipe.yaml", None, {}).recipe.corpus.open_slots == "skip"


def test_attribute_and_sme_models_of_version_1_answer_as_they_did():
    model = dstdict.AttributeModel.load(RELEASED / "attributes-1")
    expected = json.loads((RELEASED / "attributes-1/scores.json").read_text())
    scores = {triple: model.explain(*triple.split()).score for triple in expected}
    assert scores == pytest.approx(expected, abs=1e-6)
    assert model.contrast(["bicycle", "boat"])[0].attributes[0]
    assert TrainedSme.load(RELEASED / "sme-1").report.edges > 10


def test_attribute_weights_of_version_1_answer_as_they_did(wordnet, write):
    stored = RELEASED / "attribute-weights-1"
    model = dstdict.AttributeModel._from_weights(stored / "weights.json")
    expected = json.loads((stored / "scores.json").read_text())
    scores = {triple: model.explain(*triple.split()).score for triple in expected}
    assert scores == pytest.approx(expected, abs=0.01)
    newer = (stored / "weights.json").read_text().replace('"version": 1', '"version": 2')
    with pytest.raises(dstdict.DstdictError, match="has version 2"):
        dstdict.AttributeModel._from_weights(write("weights.json", newer))


@pytest.mark.parametrize(
    ("stored", "load"),
    [
        ("attributes-1/attributes.safetensors", dstdict.AttributeModel.load),
        ("sme-1/sme.safetensors", TrainedSme.load),
        ("tracker-1/tracker.safetensors", dstdict.Tracker.load),
    ],
)
def test_a_newer_model_is_refused_by_name(stored, load):
    with safe_open(RELEASED / stored, "numpy") as file:
        description = json.loads(file.metadata()["dstdict"]) | {"version": 2, "new": "key"}
    save_file(load_file(RELEASED / stored), Path(stored).name, {"dstdict": json.dumps(description)})
    with pytest.raises(dstdict.DstdictError, match=r"has version 2.*Upgrade dstdict"):
        load(Path())


@pytest.mark.parametrize("name", ["dictionary-1.json", "recipe-1.yaml"])
def test_a_newer_text_file_is_refused_by_name(name, cli, write):
    text = (RELEASED / name).read_text()
    newer = text.replace('"version": 1', '"version": 2').replace("version: 1", "version: 2")
    assert "has version 2" in cli("build", write(name, newer), status=2).stderr


def test_a_released_tracker_keeps_its_features_on_words_with_a_sharp_s():
    stored = dstdict.Tracker.load(RELEASED / "tracker-1")._model
    features = [feature.replace("something", "straße") for feature in stored.description.features]
    assert features != stored.description.features
    model = type(stored)(
        stored.description.model_copy(update={"features": features}), stored.weights
    )
    belief = dstdict.Tracker(model).start().update("Straße on a budget")
    expected = json.loads((RELEASED / "tracker-1/belief.json").read_text())
    assert belief["price"] == pytest.approx(expected, abs=1e-4)
