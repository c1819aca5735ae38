"""Editing sides, fleets and ships, setting a ship's condition, and repair."""
