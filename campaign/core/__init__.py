"""Ships, damage, dice and errors: what every other layer speaks in."""
