"""The campaign: its sides, fleets and ships, the steps of a turn, and what each side knows."""
