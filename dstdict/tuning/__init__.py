"""The grid search that joins building and tracking."""
