"""Where a ship can go."""
