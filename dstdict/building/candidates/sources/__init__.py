"""The candidate sources. Each file has the name of its line in `../table.py`."""
