"""The one board for the measured table."""
