"""Rosters in, and reports out."""
