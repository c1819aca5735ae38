"""A whole campaign in words, for its write-up. What is only one ship's affair is left to her `career`."""
