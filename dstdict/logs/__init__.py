"""Reading what a bot's users said, and counting their phrases. A log never leaves the machine."""
