"""The parts that every screen is drawn with."""
