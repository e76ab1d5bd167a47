"""Stage 5: how likely a bot's author would be to list each candidate."""
