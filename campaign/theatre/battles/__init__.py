"""Engagements, and results typed from a real table."""
