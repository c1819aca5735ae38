"""A board for each rule set."""
