"""The chart on screen, for the pages that show it."""
