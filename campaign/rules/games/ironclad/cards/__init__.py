"""A ship's card, as figures, as text and from a real ship."""
