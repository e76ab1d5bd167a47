"""Semantic Matching Energy: how likely a ConceptNet relation is to hold between two terms."""
