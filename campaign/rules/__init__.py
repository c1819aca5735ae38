"""The battle interface, and a folder for each rule set."""
