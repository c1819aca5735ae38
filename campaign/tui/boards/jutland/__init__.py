"""The panels of the two Jutland games."""
