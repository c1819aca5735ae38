"""Runs a battle or a turn, asking people and the computer."""
