"""What a player is told: alerts, a ship's state and her history."""
