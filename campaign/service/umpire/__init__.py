"""What an umpire does to a game under way, and what he alone is told."""
