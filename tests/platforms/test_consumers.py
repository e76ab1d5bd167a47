"""The platforms' own libraries load what we export."""

import json
import re
from pathlib import Path

import pytest

import dstdict

LISTS = {
    "price range": {"cheap": ["low-cost", "don't overspend"], "expensive": ["pricey", "high end"]},
    "item": {"tea (iced)": [], "on": ["Mr. Coffee"], "sick_leave": [], "007": ["a|b; c"]},
}
SAID = [
    ("pricey", "price range", "expensive"),
    ("High End", "price range", "expensive"),
    ("cheap", "price range", "cheap"),
    ("Low-cost", "price range", "cheap"),
    ("don't overspend", "price range", "cheap"),
    ("tea (iced)", "item", "tea (iced)"),
    ("Mr. Coffee", "item", "on"),
    ("sick leave", "item", "sick_leave"),
    ("007", "item", "007"),
]


def requests(listed, platform):
    dstdict.export(listed(LISTS), platform, "out")
    texts = [path.read_text() for path in sorted(Path("out").iterdir())]
    assert len(texts) == len(LISTS)
    return texts


def test_hassil_resolves_the_phrases(listed):
    import hassil
    import yaml

    dstdict.export(listed(LISTS), "hassil", "lists.yaml")
    data = yaml.safe_load(Path("lists.yaml").read_text())
    assert set(hassil.Intents.from_dict(data).slot_lists) == set(LISTS)
    data["intents"] = {"Find": {"data": [{"sentences": ["a ({price range}|{item}) place"]}]}}
    for phrase, slot, value in SAID:
        result = hassil.recognize(f"a {phrase} place", hassil.Intents.from_dict(data))
        assert result and result.entities[slot].value == value, phrase


def test_spacy_resolves_the_phrases(listed):
    import spacy

    dstdict.export(listed(LISTS), "spacy", "patterns.jsonl")
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").from_disk("patterns.jsonl")
    for phrase, slot, value in SAID:
        assert [(e.label_, e.ent_id_) for e in nlp(f"a {phrase} place").ents] == [(slot, value)]


def test_botocores_service_model_accepts_the_lex_requests(listed):
    from botocore.session import Session
    from botocore.validate import validate_parameters

    model = Session().get_service_model("lexv2-models")
    shape = model.operation_model("CreateSlotType").input_shape
    strategy = shape.members["valueSelectionSetting"].members["resolutionStrategy"]
    for request in map(json.loads, requests(listed, "lex")):
        bot = {"botId": "A" * 10, "botVersion": "DRAFT", "localeId": "en_US"}
        validate_parameters(request | bot, shape)
        # The validator itself looks at neither patterns nor enumerations.
        assert re.fullmatch(
            shape.members["slotTypeName"].metadata["pattern"], request["slotTypeName"]
        )
        assert request["valueSelectionSetting"]["resolutionStrategy"] in strategy.enum


@pytest.mark.parametrize("platform", ["dialogflow-es", "dialogflow-cx"])
def test_googles_types_accept_the_dialogflow_entities(platform, listed):
    if platform == "dialogflow-es":
        from google.cloud.dialogflow_v2.types import EntityType
    else:
        from google.cloud.dialogflowcx_v3.types import EntityType

    price = EntityType.from_json(requests(listed, platform)[1])
    assert (price.display_name, price.kind) == ("price_range", EntityType.Kind.KIND_MAP)
    assert list(price.entities[1].synonyms) == ["expensive", "pricey", "high end"]
