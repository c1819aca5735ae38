"""The menu, and the pages of an open save."""
