"""Jutland 2011, David Crook's game on hexes."""
