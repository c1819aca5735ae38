"""A battle panel for each rule set."""
