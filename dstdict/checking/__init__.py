"""The linter for lists that people keep by hand."""
