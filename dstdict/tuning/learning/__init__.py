"""Learning phrases from labelled dialogues, for `tune --learn`. docs/methods.md gives the method."""
