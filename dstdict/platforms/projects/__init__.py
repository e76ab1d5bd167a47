"""A user's bot project: its files, places within them, and edits that leave the rest as it is."""
