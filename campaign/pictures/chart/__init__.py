"""A campaign's chart: its coasts, its lanes, and what is at stake on it."""
