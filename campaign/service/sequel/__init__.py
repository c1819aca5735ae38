"""A new campaign that the survivors of an old one join, with their histories."""
