"""One invented bot in each shape that a platform saves: `price`, with cheap ← budget, and dear."""

import json


def _json(data, indent=2):
    return json.dumps(data, indent=indent) + "\n"


ENTRIES = [
    {"value": "cheap", "synonyms": ["cheap", "budget"]},
    {"value": "dear", "synonyms": ["dear"]},
]
GERMAN = [{"value": "cheap", "synonyms": ["billig"]}]
LEX_VALUES = [
    {"sampleValue": {"value": "cheap"}, "synonyms": [{"value": "budget"}]},
    {"sampleValue": {"value": "dear"}, "synonyms": None},
]
ALEXA_TYPE = {
    "name": "price",
    "values": [
        {"id": "LOW", "name": {"value": "cheap", "synonyms": ["budget"]}},
        {"id": None, "name": {"value": "dear"}},
    ],
}
RASA_DOMAIN = """\
version: "3.1"
intents:
- greet  # the only one so far
entities: [cost]
slots:
  price:
    type: categorical
    values: [cheap, dear]
    mappings:
      - type: from_entity
        entity: cost
"""
RASA_NLU = """\
version: "3.1"
nlu:
# Greetings
- intent: greet
  examples: |
    - hello

- synonym: cheap
  examples: |
    - budget

# The end
"""
HASSIL = """\
language: en
expansion_rules:
  thrifty: "(cheap|budget)"
lists:
  level: {range: {from: 0, to: 9}}
  price:
    values:
      - dear  # a bare item
      - in: <thrifty>
        out: cheap
        context:
          domain: shop
intents: {}
"""
CLOUD_FORMATION = """\
Resources:
  Bot:
    Type: AWS::Lex::Bot
    Properties:
      RoleArn: !GetAtt Role.Arn
      BotLocales:
        - LocaleId: en_US
          SlotTypes:
            - Name: price
              SlotTypeValues:
                - SampleValue: {Value: cheap}
                  Synonyms:
                    - Value: budget
                - SampleValue:
                    Value: dear
"""

OPENAPI = """\
openapi: 3.0.3
info: {title: Shop, version: "1"}
paths:
  /items:
    get:
      operationId: listItems
      parameters:
        - name: price  # a comment
          in: query
          description: What it costs
          schema: {type: string, enum: [cheap, dear, null], nullable: true}
        - $ref: "#/components/parameters/Order"
      responses:
        default:
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Item"}}
              example: {properties: {shade: {enum: [dark]}}}
components:
  parameters:
    Order: {name: sort, in: query, schema: {enum: [up, down]}}
  schemas:
    Size:
      description: How big it is
      enum: [small, large]
    Item:
      properties:
        size:
          $ref: "#/components/schemas/Size"
        box: {$ref: "#/components/schemas/Size"}
"""
TOOLS = _json([{"type": "function", "function": {"name": "order", "parameters": {
    "type": "object",
    "properties": {
        "price": {"description": "Café", "anyOf": [{"$ref": "#/$defs/P"}, {"type": "null"}]},
        "pay": {"oneOf": [{"const": "CC", "title": "credit card"}, {"const": "cash"}]},
    },
    "$defs": {"P": {"enum": ["cheap", "dear"]}},
}}}])  # fmt: skip
# A schema has no lists of phrases, so what is tested of the bots below does not hold for these.
SCHEMAS = {"openapi.yaml": OPENAPI, "tools.json": TOOLS}

# Each is the format, whether it has room for another slot, and its files.
SAMPLES = {
    "rasa": ("rasa", True, {"domain.yml": RASA_DOMAIN, "data/nlu.yml": RASA_NLU}),
    "es-archive": ("dialogflow-es", True, {
        "agent.json": _json({"language": "en"}),
        "entities/price.json": _json({"id": "1", "name": "price", "isEnum": False}),
        "entities/price_entries_en.json": _json(ENTRIES),
        "entities/price_entries_de.json": _json(GERMAN),
        "entities/code.json": _json({"id": "2", "name": "code", "isRegexp": True}),
        "entities/code_entries_en.json": _json([{"value": "\\d+", "synonyms": ["\\d+"]}]),
        "intents/hello.json": "not even JSON",
    }),
    "es-api": ("dialogflow-es", False, {
        "price.json": _json(
            {"displayName": "price", "kind": "KIND_MAP", "entities": ENTRIES}, None
        ),
    }),
    "es-csv": ("dialogflow-es", False, {"price.csv": '"cheap", "cheap", "budget"\n"dear", "dear"'}),
    "cx-package": ("dialogflow-cx", True, {
        "entityTypes/price/price.json": _json({"displayName": "price", "kind": "KIND_MAP"}),
        "entityTypes/price/entities/en.json":
            _json({"entities": [entry | {"languageCode": "en"} for entry in ENTRIES]}),
    }),
    "lex-archive": ("lex", True, {
        "Manifest.json": "{}",
        "Bot/BotLocales/en_US/SlotTypes/price/SlotType.json":
            _json({"name": "price", "identifier": "A" * 10, "slotTypeValues": LEX_VALUES}, None),
    }),
    "lex-cloud-formation": ("lex", True, {"bot.yaml": CLOUD_FORMATION}),
    "lex-v1": ("lex", False, {"price.json": _json({"name": "price", "enumerationValues": [
        {"value": "cheap", "synonyms": ["budget"]}, {"value": "dear"},
    ]}, "\t")}),
    "alexa-model": ("alexa", True, {"en-GB.json": _json({"interactionModel": {"languageModel": {
        "invocationName": "shop", "intents": [], "types": [ALEXA_TYPE],
    }}}, 4)}),
    "alexa-type": ("alexa", False, {"type.json": _json(ALEXA_TYPE)}),
    "clu": ("clu", True, {"project.json": _json({
        "projectFileVersion": "2022-10-01-preview",
        "metadata": {"projectName": "shop", "language": "en-us"},
        "assets": {"entities": [{"category": "learned"},
                                {"category": "price", "list": {"sublists": [
            {"listKey": "cheap", "synonyms": [
                {"language": "de-de", "values": ["billig"]},
                {"language": "en-us", "values": ["cheap", "budget"]},
            ]},
            {"listKey": "dear", "synonyms": []},
        ]}}]},
    })}),
    "luis": ("clu", True, {"app.json": _json({"culture": "en-us", "closedLists": [
        {"name": "price", "subLists": [
            {"canonicalForm": "cheap", "list": ["budget"]}, {"canonicalForm": "dear", "list": []},
        ]},
    ]})}),
    "watson-csv": ("watson", True, {
        "entities.csv": "\ufeffcode,zip,/\\d{5}/\r\nprice,cheap, budget,,\r\nprice,dear,,,\r\n",
    }),
    "watson-skill": ("watson", True, {"skill.json": _json({"language": "en", "entities": [
        {"entity": "sys-number", "values": []},
        {"entity": "price", "values": [
            {"value": "cheap", "synonyms": ["budget"]}, {"value": "dear"}
        ]},
    ]})}),
    "hassil": ("hassil", True, {"lists.yaml": HASSIL}),
    "spacy": ("spacy", True, {"patterns.jsonl": (
        '{"label": "price", "id": "cheap", "pattern": [{"LOWER": {"IN": ["cheap", "budget"]}}]}\n'
        '{"label": "price", "pattern": "dear"}\n'
        '{"label": "code", "pattern": [{"SHAPE": "ddd"}]}\n'
    )}),
}  # fmt: skip
