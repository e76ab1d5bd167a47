"""Candidate sources, one to a file."""
