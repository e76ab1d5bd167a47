"""Learning phrases from labelled dialogues, for `tune --learn`. See docs/methods.md."""
