"""A battle from above: hulls, gunfire and the ground."""
