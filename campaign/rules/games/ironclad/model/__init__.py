"""The board, the editions, and what a battle consists of."""
