"""Rasa 3.

A synonym only renames what an extractor has found. So each entity also gets a lookup table, and the
annotated examples without which `RegexEntityExtractor` ignores that table.
"""
