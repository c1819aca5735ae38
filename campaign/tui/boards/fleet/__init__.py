"""What the boards of all fleet actions share."""
