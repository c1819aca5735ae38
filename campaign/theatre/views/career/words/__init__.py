"""A ship's story, put into sentences."""
