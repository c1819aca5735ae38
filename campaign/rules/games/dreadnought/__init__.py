"""Day of the Dreadnoughts, by Matt Fritz."""
