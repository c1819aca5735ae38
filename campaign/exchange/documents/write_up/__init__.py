"""The write-up of a whole campaign."""
