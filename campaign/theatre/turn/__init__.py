"""A charted campaign's turn. `sequence` has its steps in order, and each step has a file."""
