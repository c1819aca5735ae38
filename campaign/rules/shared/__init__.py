"""What several rule sets have in common."""
