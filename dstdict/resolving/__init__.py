"""Choosing the value that an answer means, when the bot has asked for a slot."""
