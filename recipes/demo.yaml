# The dialogues are invented, from templates. They show the commands at work, and measure nothing.
ontology: ../ontologies/restaurant.yaml
corpus: ../examples/invented-dialogues.jsonl
tracker:
  ensemble: 2
