"""The umpire's changes to a game under way."""
