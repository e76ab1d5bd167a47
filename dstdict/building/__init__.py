"""From an ontology to a dictionary. Start with `pipeline.py`, which calls the stages in order."""
