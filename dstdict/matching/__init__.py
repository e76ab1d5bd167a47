"""Finding a dictionary's phrases in text, with negation and typing errors."""
