"""Turns, orders and the umpire's powers."""
