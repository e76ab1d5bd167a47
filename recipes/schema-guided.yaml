# The Schema-Guided Dialogue corpus. `dstdict data fetch schema-guided` puts it in the data folder.
ontology: schema-guided  # This is the folder, since each split has a schema of its own.
corpus:
  path: schema-guided
  open_slots: skip  # Only the categorical slots are tracked and scored.
# The corpus is large, so the search is short and each tracker is a single network.
grid:
  threshold: [0.025, 0.1, 0.5]
tracker: {ensemble: 1, batch: 64, learning_rate: 0.008, patience: 2}
