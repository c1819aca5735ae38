"""How the computer judges a position without searching."""
