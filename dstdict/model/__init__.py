"""What every command shares: ontologies, dictionaries, decisions, and "the same phrase"."""
