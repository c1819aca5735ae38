"""The offer of a skirmish, and sailing on from one that is won."""
