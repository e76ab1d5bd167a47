"""Stage 1: counter-fitted vectors, first for the vocabulary and then for each slot."""
