"""The list on the Ships tab, which sorts, filters and marks."""
