"""Reads and checks ships, scenarios and campaigns: ours and the user's alike."""
