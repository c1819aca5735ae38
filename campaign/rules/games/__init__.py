"""A folder for each rule set."""
