"""The boards of the two Jutland games."""
