"""Corpus formats, one to a file."""
