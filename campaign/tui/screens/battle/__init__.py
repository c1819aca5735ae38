"""The Battle tab, for any rule set."""
