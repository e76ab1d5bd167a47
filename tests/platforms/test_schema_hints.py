"""Writing a schema, and merging hints into one."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from platform_samples import OPENAPI, SCHEMAS, TOOLS

import dstdict
from dstdict.platforms.json_schema.hints import MAX_LENGTH, hint_in, hint_text, without_hint

HINT = "[Users may say o'er budget -> dear]"


@pytest.fixture
def merge(listed):
    def run(path, **price):
        dictionary = listed({"price": {"cheap": [], "dear": []} | price})
        done = dstdict.export(dictionary, None, path, into=path)
        assert not dstdict.export(dictionary, None, into=path, prune=True).differs
        return done

    return run


def test_a_merge_adds_the_hint_and_nothing_else(write, listed, caplog):
    path = write("tools.json", TOOLS)
    lists = {"price": {"cheap": ["budget"], "free": ["gratis"]}, "size": {"large": ["big"]}}
    lists["pay"] = {"CC": ["credit card", "visa"]}
    done = dstdict.export(listed(lists), "json-schema", path, into=path)
    assert [(added.value, added.phrases) for added in done.added] == [
        ("cheap", ("budget",)),
        ("CC", ("visa",)),
    ]
    expected = json.loads(TOOLS)
    properties = expected[0]["function"]["parameters"]["properties"]
    properties["price"]["description"] += " [Users may say budget -> cheap]"
    properties["pay"]["description"] = "[Users may say visa -> CC]"
    assert path.read_text() == json.dumps(expected, indent=2) + "\n"
    assert "the enum lacks them: free" in caplog.text and "that name: size" in caplog.text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "description",
    [
        "",
        "description: Its price  # a comment",
        "description: Its\n      price",
        "description: 'It''s: dear'",
        "description: 'One\n\n      Two'",
        'description: "Caf\\u00e9"',
        "description: |  # a comment\n      One\n\n      - two",
        "description: >-\n      One\n      two\n\n      Three",
        "description: |\n      One",
    ],
)
def test_every_yaml_style_keeps_its_bytes(merge, description, newline):
    text = f"properties:\n  price:\n    {description}\n    enum: [cheap, dear]\n"
    (path := Path("s.yaml")).write_bytes(before := text.replace("\n", newline).encode())
    own = yaml.safe_load(text)["properties"]["price"].get("description", "").strip()
    merge(path, dear=["steep"], cheap=["low"])
    merge(path, dear=["o'er budget"])
    found = yaml.safe_load(path.read_text())["properties"]["price"]["description"]
    assert found.strip() == own + ("\n\n" if "\n" in own else " " * bool(own)) + HINT
    assert dstdict.import_lists(path).ontology.slots["price"].description == own
    merge(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("schema", "own"),
    [
        ("{enum: [cheap, dear], description: Its price}", "Its price "),
        ("{enum: [cheap, dear], description: null}", ""),
        ("{enum: [cheap, dear], description: ''}", ""),
        ("\n    <<: *base", ""),
        ("\n    enum: [cheap, dear]\n    description: Its price", "Its price "),
    ],
)
def test_yaml_gets_quotes_where_it_needs_them(write, merge, schema, own):
    path = write("s.yaml", f"x-base: &base {{enum: [cheap, dear]}}\nproperties:\n  price: {schema}")
    path.write_text(f"type: object\n{path.read_text()}")
    merge(path, dear=["a: b", "c, #d"])
    found = yaml.safe_load(path.read_text())["properties"]["price"]["description"]
    assert found == f'{own}[Users may say a: b, "c, #d" -> dear]'


def test_what_was_written_after_a_hint_stays(write, merge):
    text = "properties:\n  price:\n    enum: [cheap, dear]\n    description: One {} Two\n"
    path = write("s.yaml", text.format("[Users may say steep -> dear]"))
    merge(path, dear=["o'er budget"])
    assert path.read_text() == text.format(HINT)


def test_a_hint_is_not_put_beside_a_ref_that_must_stand_alone(write, listed):
    dictionary = listed({"size": {"large": ["big"]}, "box": {"small": ["tiny"]}})
    dstdict.export(dictionary, None, "out.yaml", into=write("api.yaml", OPENAPI))
    hinted = "How big it is [Users may say tiny -> small; big -> large]"
    assert Path("out.yaml").read_text() == OPENAPI.replace("How big it is", hinted)
    newer = write("api.yaml", OPENAPI.replace("3.0.3", "3.1.0"))
    dstdict.export(dictionary, None, newer, into=newer)
    size = yaml.safe_load(newer.read_text())["components"]["schemas"]["Item"]["properties"]["size"]
    assert size["description"] == "[Users may say big -> large]"


def test_a_rejected_phrase_fails_the_check_and_leaves_the_hint(cli, write, merge, caplog):
    merge(path := write("api.yaml", OPENAPI), cheap=["budget", "mean"])
    entries = [{"phrase": "budget"}, {"phrase": "mean", "status": "rejected"}]
    dstdict.Dictionary.model_validate({"slots": {"price": {"cheap": entries}}}).save("d.json")
    assert cli("export", "d.json", "--into", path, "--check", status=1).stdout.splitlines() == [
        "- price > cheap: mean (api.yaml:10)",
        "? price > dear (api.yaml:11)",
    ]
    assert "--prune" not in cli("export", "d.json", "--into", path, "-o", path).stderr
    assert path.read_text() == OPENAPI.replace("costs", "costs [Users may say budget -> cheap]")


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_build_does_not_read_its_own_hints(name, write, toy_vectors):
    path, settings = write(name, SCHEMAS[name]), {"vectors": toy_vectors, "threshold": 0.01}
    first = dstdict.build(path, "d.json", **settings)
    dstdict.export("d.json", None, path, into=path)
    assert "inexpensive" in path.read_text()
    assert dstdict.build(path, "d.json", **settings) == first == dstdict.build(path, **settings)


def test_the_hint_of_a_large_enum_is_short_and_has_the_best_phrases():
    def entries(n):
        made = {"sources": ["vectors"], "reviewed": False}
        return [{"phrase": f"word {n} {k}", "score": n / 1000 - k / 10, **made} for k in range(5)]

    values = {f"v{n}": entries(n) for n in range(500)}
    values["v0"].append({"phrase": "my own"})
    dstdict.export(dstdict.Dictionary.model_validate({"slots": {"s": values}}), "json-schema", "s")
    found = json.loads(Path("s").read_text())["properties"]["s"]
    assert len(found["enum"]) == 500 and MAX_LENGTH - 30 < len(found["description"]) <= MAX_LENGTH
    hint = hint_in(found["description"])
    assert hint["v0"] == ["my own"] and hint["v499"][0] == "word 499 0" and "v250" not in hint


TEXTS = st.text("ab ,;\"'[]\\->é", min_size=1, max_size=6).map(str.strip).filter(bool)


@given(st.dictionaries(TEXTS, st.lists(TEXTS, min_size=1, max_size=3), min_size=1))
def test_any_text_comes_back_from_a_hint(hint):
    own = "Mine [Users may say what they like]"
    assert hint_in(f"{own} {hint_text(hint)}") == hint
    assert without_hint(f"{own} {hint_text(hint)}") == own


@pytest.mark.parametrize("name", ["s.json", "s.yaml"])
def test_an_export_is_a_valid_schema_that_reads_back(write, name):
    text = """slots:
      price range: {description: What it costs, values: {cheap: [budget], "no": [], "007": []}}
      wifi: {kind: boolean}"""
    dstdict.export(before := dstdict.import_lists(write("o.yaml", text)), "json-schema", name)
    schema = yaml.safe_load(Path(name).read_text())
    jsonschema.validate({"price range": "no", "wifi": True}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"price range": "budget"}, schema)
    after = dstdict.import_lists(name).ontology.slots
    for slot, own in before.ontology.slots.items():
        assert after[slot].model_dump(exclude={"values"}) == own.model_dump(exclude={"values"})
        assert list(after[slot].values) == list(own.values)


def test_an_export_does_not_replace_a_schema_that_only_looks_like_one(listed):
    dictionary, path = listed({"price": {"cheap": ["budget"]}}), Path("s.json")
    for _ in range(2):
        dstdict.export(dictionary, "json-schema", path)
    ours = json.loads(path.read_text())
    unsigned = {key: part for key, part in ours.items() if key != "$comment"}
    for data in (unsigned, ours | {"required": ["price"]}):
        path.write_text(json.dumps(data, indent=2) + "\n")
        with pytest.raises(dstdict.DstdictError, match="--into"):
            dstdict.export(dictionary, "json-schema", path)
