"""Starting games, and looking after saves."""
