"""A battle in plain words, made from its stored events, for screens and documents alike."""
