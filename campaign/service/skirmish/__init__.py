"""Skirmishes: a fair 3 x 3 fight dealt from a seed, and runs of them."""
