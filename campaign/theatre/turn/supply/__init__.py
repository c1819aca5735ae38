"""Funds, colliers, prizes and informers, as a turn deals with them."""
