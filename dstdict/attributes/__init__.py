"""Discriminative attributes (Speer and Lowry-Duda, 2018): what one term has and another lacks."""
