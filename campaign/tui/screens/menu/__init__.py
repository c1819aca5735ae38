"""The start screen, and what it leads to."""
