"""Stage 2: which meaning each value has in its slot, in WordNet and in the phrasebook."""
