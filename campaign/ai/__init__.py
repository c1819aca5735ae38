"""The computer players. They only choose."""
