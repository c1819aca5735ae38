"""What the panels of all fleet actions share."""
