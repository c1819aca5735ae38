"""The roster, and a ship's page."""
