"""Sheets whose columns are a club's own."""
