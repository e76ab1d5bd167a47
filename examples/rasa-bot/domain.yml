# An invented bot, small enough to read.
version: "3.1"

intents:
  - find_table

entities:
  - price
  - area

slots:
  price:
    type: categorical
    values: [cheap, moderate, expensive]
    mappings:
      - type: from_entity
        entity: price
  area:
    type: categorical
    values: [north, south, centre]
    mappings:
      - type: from_entity
        entity: area
