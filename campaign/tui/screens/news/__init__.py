"""News and notes."""
