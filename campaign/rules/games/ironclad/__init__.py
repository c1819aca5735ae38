"""The 3 x 3 game, after David Crook's *3 x 3 Portable Ironclad Wargame*."""
