"""Corpora, the RNN belief tracker, and its measures."""
