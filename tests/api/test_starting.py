import json
from pathlib import Path

import pytest
import yaml
from conftest import ROOT
from jsonschema import Draft202012Validator

import dstdict


def complaints(schema, text):
    validator = Draft202012Validator(
        json.loads((ROOT / f"schemas/{schema}.schema.json").read_text())
    )
    return [*validator.iter_errors(json.loads(json.dumps(yaml.safe_load(text))))]


def test_the_starter_builds(cli, toy_vectors):
    assert "dstdict build bot/recipe.yaml" in cli("init", "bot").stdout
    assert "in 4 slots" in cli("build", "bot/recipe.yaml", "--vectors", toy_vectors).stdout


def test_init_replaces_nothing_of_the_users(cli, write):
    cli("init", "--examples")
    cli("init", "--examples")
    assert Path("examples/rasa-bot/domain.yml").is_file() and Path("recipes/woz.yaml").is_file()
    write("ontology.yaml", "slots: {mine: [a]}")
    assert "ontology.yaml: is there already" in cli("init", status=2).stderr
    assert "mine" in Path("ontology.yaml").read_text()


def test_the_published_schemas_are_current():
    """Mend with: dstdict init out/init && cp out/init/schemas/* schemas"""
    written = [path for path in dstdict.init() if path.parent.name == "schemas"]
    assert len(written) == 3
    for path in written:
        assert json.loads(path.read_text()) == json.loads((ROOT / path).read_text())


def test_the_schemas_take_every_shipped_file():
    for path in [
        *ROOT.glob("ontologies/*"),
        *ROOT.glob("recipes/*"),
        *ROOT.glob("dstdict/starter/*"),
    ]:
        schema = "ontology" if "ontolog" in f"{path.parent.name} {path.name}" else "recipe"
        schema = "attribute-recipe" if path.name.startswith("attributes") else schema
        assert not complaints(schema, path.read_text()), path


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        ("ontology", "slots: {a: {knd: names}}"),
        ("ontology", "slots: {a: {values: {b: {synonym: c}}}}"),
        ("recipe", "method: best"),
        ("recipe", "corpus: {trian: a}"),
    ],
)
def test_the_schemas_catch_slips(schema, text):
    assert complaints(schema, text)
