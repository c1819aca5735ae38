"""The panels beside the board, which tell the battle in words."""
