"""Stage 4: the rules that bar a candidate or doubt it, whatever its score will be."""
