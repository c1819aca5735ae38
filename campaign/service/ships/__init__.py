"""Keeping the roster, and reading its past."""
