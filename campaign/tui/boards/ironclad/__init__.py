"""The board of the 3 x 3 game."""
