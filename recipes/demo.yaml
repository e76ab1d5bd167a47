# The dialogues are invented, from model-written templates with noise. They show how to read the
# commands' output, and their scores say nothing about real users.
ontology: ../ontologies/restaurant.yaml
corpus: ../examples/invented-dialogues.jsonl
tracker:
  ensemble: 2
