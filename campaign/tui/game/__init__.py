"""The screen of an open save, and its pages."""
