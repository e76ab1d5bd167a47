"""Stage 6: which candidates become entries, under which value, and which are accepted."""
