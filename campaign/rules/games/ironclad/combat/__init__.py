"""What guns and rams can do, and the odds of it."""
