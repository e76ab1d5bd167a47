"""Reviewing a dictionary: in a local page, or in a spreadsheet."""
