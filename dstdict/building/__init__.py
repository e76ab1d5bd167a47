"""From an ontology to a dictionary: candidates, conflicts, ranking and selection."""
