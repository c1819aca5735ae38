"""The save: one SQLite file that only grows."""
