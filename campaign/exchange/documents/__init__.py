"""Reports, dispatches, cards and rosters, as files."""
