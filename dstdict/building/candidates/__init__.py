"""Stage 3: the phrases that might stand for each value. `table.py` lists their sources."""
