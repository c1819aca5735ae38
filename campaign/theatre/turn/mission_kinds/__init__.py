"""A class for each kind of mission, which judges it and says what it needs next."""
