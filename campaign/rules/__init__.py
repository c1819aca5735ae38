"""The interfaces of a rule set, what several share, and the games themselves."""
