"""What a player can do. Each action is one transaction."""
