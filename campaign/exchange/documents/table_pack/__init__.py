"""A waiting battle, printed for a real table."""
