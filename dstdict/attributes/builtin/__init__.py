"""The model that needs no training: WordNet, the default encoder, and a few shipped weights.

A trained model encodes over 100,000 terms in advance. This one looks up and encodes only the words
that a question touches. `eval/train_builtin_attributes.py` writes `weights.json`.
"""
