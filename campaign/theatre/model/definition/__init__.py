"""What a campaign's file settles: its chart, its rules, its deck and its captains."""
