"""Reading the enums of JSON Schema, OpenAPI and tool definitions."""

import json
from enum import Enum, IntEnum
from typing import Literal

import pytest
import yaml
from platform_samples import OPENAPI, SAMPLES
from pydantic import BaseModel, Field

import dstdict

UNIT = {"type": "object", "properties": {"unit": {"$ref": "#/$defs/U"}}}
UNIT |= {"$defs": {"U": {"enum": ["celsius", "kelvin"]}}}


def enum(*values, **more):
    return {"enum": list(values), **more}


def having(**properties):
    return {"type": "object", "properties": properties}


@pytest.fixture(params=["json", "yaml"])
def saved(request, write):
    dump = json.dumps if request.param == "json" else lambda d: yaml.dump(d, sort_keys=False)
    return lambda data: write(f"schema.{request.param}", dump(data))


def slots_in(path, **options):
    return dstdict.import_lists(path, **options).ontology.slots


def values_in(path, **options):
    return {name: list(slot.values) for name, slot in slots_in(path, **options).items()}


def test_a_pydantic_model(saved):
    class Size(Enum):
        """How big it is."""

        S = "small"
        L = "large"

    class Payment(BaseModel):
        status: Literal["paid", "due"] = Field(description="Whether it is paid")

    class Order(BaseModel):
        size: Size
        refill: Size | None = Field(None, description="The second cup")
        extras: list[Literal["milk", "sugar"]]
        shots: IntEnum("Shots", "one two")
        status: Literal["open", "closed"]
        payments: dict[str, Payment]
        kind: Literal["order"]
        parent: "Order | None"

    slots = slots_in(saved(Order.model_json_schema()))
    assert {name: (list(slot.values), slot.description) for name, slot in slots.items()} == {
        "size": (["small", "large"], "How big it is."),
        "refill": (["small", "large"], "The second cup"),
        "extras": (["milk", "sugar"], ""),
        "shots": (["1", "2"], ""),
        "Order.status": (["open", "closed"], ""),
        "Payment.status": (["paid", "due"], "Whether it is paid"),
    }
    assert slots["Order.status"].say == "status"


@pytest.mark.parametrize(
    "data",
    [
        UNIT,
        [{"type": "function", "function": {"name": "w", "parameters": UNIT}}],
        {"model": "m", "tools": [{"type": "function", "name": "w", "parameters": UNIT}]},
        {"functions": [{"name": "w", "parameters": UNIT}]},
        {"response_format": {"json_schema": {"name": "w", "schema": UNIT}}},
        {"name": "w", "description": "Weather", "input_schema": UNIT},
        {"id": 1, "result": {"tools": [
            {"name": "ping", "inputSchema": {"type": "object", "properties": []}},
            {"name": "w", "inputSchema": UNIT, "outputSchema": having(unit=enum("mm"))},
        ]}},
        {"swagger": "2.0", "paths": {"/w": {"get": {"parameters": [
            {"name": "unit", "in": "query", "enum": ["celsius", "kelvin"]},
        ]}}}},
    ],
    ids=["plain", "chat", "responses", "functions", "format", "anthropic", "mcp", "swagger"],
)  # fmt: skip
def test_every_shape_is_recognised(saved, data):
    assert values_in(saved(data)) == {"unit": ["celsius", "kelvin"]}


def test_openapi(write):
    slots = slots_in(write("api.yaml", OPENAPI))
    assert {name: (list(slot.values), slot.description) for name, slot in slots.items()} == {
        "price": (["cheap", "dear"], "What it costs"),
        "sort": (["up", "down"], ""),
        "size": (["small", "large"], "How big it is"),
        "box": (["small", "large"], "How big it is"),
    }


@pytest.mark.parametrize(
    ("schema", "values"),
    [
        (enum(1, 2.5, True, None, "null", "", ["x"], "no"), ["1", "2.5", "true", "null", "no"]),
        ({"anyOf": [enum("a", "b"), enum("b", "c"), {"type": "string"}]}, ["a", "b", "c"]),
        ({"allOf": [enum("a", "b", "c"), enum("c", "a"), {"type": "string"}]}, ["a", "c"]),
        ({"oneOf": [{"const": "a"}, {"const": 2}, {"const": None}]}, ["a", "2"]),
        ({"items": {"items": enum("a")}, "not": enum("z"), "default": enum("z")}, ["a"]),
        ({"$ref": "#/$defs/a~1b~0c%20d"}, ["a", "b"]),
        ({"$ref": "#named"}, ["a", "b"]),
        ({"$ref": "#/$defs/loop/anyOf/1"}, ["a", "b"]),
        ({"$ref": "#/$defs/loop"}, ["a", "b"]),
    ],
)
def test_the_values_of_a_property(saved, schema, values):
    escaped = enum("a", "b") | {"$anchor": "named"}
    loop = {"anyOf": [{"$ref": "#/$defs/loop"}, enum("a", "b")]}
    found = values_in(saved(having(p=schema) | {"$defs": {"a/b~c d": escaped, "loop": loop}}))
    assert found["p"] == values


def test_only_keywords_are_keywords(saved):
    data = having(
        enum=enum("a"),
        description=enum("b"),
        default=having(properties=enum("c")),
        entities=having(displayName={"type": "string"}, entities={"type": "array"}),
        text={"examples": [having(x=enum("z"))], "default": enum("z"), "if": having(x=enum("z"))},
    )
    assert values_in(saved(data)) == {"enum": ["a"], "description": ["b"], "properties": ["c"]}


def test_a_title_is_how_a_value_is_said(saved):
    pay = {"title": "Pay", "oneOf": [
        {"const": "CC", "title": "credit card", "description": "Not the slot's"},
        {"const": "cash", "title": "Cash"},
    ]}  # fmt: skip
    path = saved(having(pay=pay, level=enum(1, 2) | {"x-enum-varnames": ["low", "high"]}))
    for _ in range(2):
        slots = dstdict.import_lists(path, "d.json").ontology.slots
        said = {v: given.say for slot in slots.values() for v, given in slot.values.items()}
        assert said == {"CC": "credit card", "cash": None, "1": "low", "2": "high"}
        assert slots["pay"].description == ""


def test_a_name_is_qualified_only_where_different_enums_share_it(saved):
    size = enum("s", "l")
    order = having(size=size, unit=enum("kg"), to=having(type=enum("x")), by=having(type=enum("y")))
    order["oneOf"] = [having(way={"const": "air"}), having(way={"const": "sea"})]
    order["$defs"] = {"Unused": enum("u")}
    tools = {"order": order, "quote": having(size=enum("l", "s"), unit=enum("lb"))}
    assert values_in(saved([{"name": n, "input_schema": s} for n, s in tools.items()])) == {
        "size": ["s", "l"],
        "order.unit": ["kg"],
        "order.to.type": ["x"],
        "order.by.type": ["y"],
        "way": ["air", "sea"],
        "quote.unit": ["lb"],
        "Unused": ["u"],
    }


def test_each_tool_has_its_own_definitions(saved):
    other = UNIT | {"$defs": {"U": enum("mile")}}
    path = saved([{"name": "a", "parameters": UNIT}, {"name": "b", "parameters": other}])
    assert values_in(path) == {"a.unit": ["celsius", "kelvin"], "b.unit": ["mile"]}


def test_a_ref_is_followed_only_to_what_was_named(cli, write):
    refs = {"a": "https://example.invalid/a.json", "b": "parts/b.yaml#/B", "c": "#/nothing"}
    data = having(d=enum("x"), **{name: {"$ref": ref} for name, ref in refs.items()})
    path = write("api/main.json", json.dumps(data))
    write("api/parts/b.yaml", "B: {enum: [y]}")
    write("api/chart.yaml", "enum: {{ broken")
    said = cli("import", path).stderr
    assert f"{refs['a']} (a remote $ref" in said and "#/nothing (a $ref to nothing)" in said
    assert "parts/b.yaml#/B (a $ref to another file" in said
    assert values_in(path) == {"d": ["x"]} and values_in("api") == {"d": ["x"], "b": ["y"]}
    assert "chart.yaml (" in cli("import", "api").stderr


def test_a_yaml_alias_is_read_like_what_it_repeats(write):
    path = write("s.yaml", "properties:\n  a: &a {enum: [x, null, 'null']}\n  b: *a\n")
    assert values_in(path) == {"a": ["x", "null"], "b": ["x", "null"]}


@pytest.mark.parametrize("shape", SAMPLES)
def test_a_bot_with_a_schema_in_its_folder_is_still_that_bot(shape, sample, write):
    sample(shape)
    write(f"{shape}/openapi.yaml", OPENAPI)
    assert list(values_in(shape)) == ["price"]
    assert "sort" in values_in(shape, format="json-schema")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("o.json", '{"type": ["a"], "enum": ["b"], "properties": {"house": ["home"]}}'),
        ("o.yaml", "name: n\nslots: {type: [a], enum: [b], properties: [house]}"),
    ],
)
def test_an_ontology_is_not_taken_for_a_schema(write, name, text):
    assert values_in(write(name, text)) == {"type": ["a"], "enum": ["b"], "properties": ["house"]}


def test_the_schemas_that_init_writes_are_no_source(cli):
    dstdict.init("new")
    assert "no lists that were recognised" in cli("import", "new", status=2).stderr


def test_what_cannot_be_read_is_refused(cli, saved):
    chain = {str(n): {"$ref": f"#/$defs/{n + 1}"} for n in range(2_000)}
    for data, message in [
        (having(a={"type": "string"}), "holds no lists of values for JSON Schema"),
        (having(a={"enum": "x"}), "properties > a > enum"),
        (having(a={"$ref": "#/$defs/0"}) | {"$defs": chain}, "too deeply"),
    ]:
        assert message in cli("import", saved(data), status=2).stderr


def test_check_names_the_lines(write):
    text = "properties:\n  a:\n    enum:\n      - red\n      - Red\n      - off\n      - null\n"
    found = [(f.code, f.line) for f in dstdict.check(write("s.yaml", text))]
    assert found == [("duplicate", 5), ("yaml-boolean", 6)]


def test_build_takes_a_mapping(toy_vectors):
    given = {"price": ("cheap", "dear"), "type": {2, 1.5}, "slots": Enum("E", {"A": "a"})}
    built = dstdict.build(given, vectors=toy_vectors, threshold=0.01).accepted()
    assert {slot: list(values) for slot, values in built.items()} == {
        "price": ["cheap", "dear"],
        "type": ["1.5", "2"],
        "slots": ["a"],
    }
    assert "inexpensive" in built["price"]["cheap"]
    with pytest.raises(dstdict.DstdictError, match="price: has no list of values"):
        dstdict.build({"price": "cheap"})
