"""What the user brings besides the ontology: lists, a chat model, logs and past reviews."""
