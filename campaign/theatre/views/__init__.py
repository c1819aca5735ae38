"""What a player knows, and how it is told."""
