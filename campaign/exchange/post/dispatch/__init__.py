"""A dispatch: all that one player needs for a turn, made from his view alone."""
