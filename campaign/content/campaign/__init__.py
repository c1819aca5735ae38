"""Reading a campaign's file, a module for each of its parts."""
