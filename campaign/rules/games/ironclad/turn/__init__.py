"""The steps of a turn, and their order."""
