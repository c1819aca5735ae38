"""The one panel for the measured table."""
