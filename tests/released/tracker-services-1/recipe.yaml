version: 1
corpus: {path: sgd, open_slots: skip}
tracker: {ensemble: 1, epochs: 12, learning_rate: 0.03, hidden: 8}
