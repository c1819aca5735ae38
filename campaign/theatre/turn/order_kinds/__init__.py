"""A class for each kind of order, which checks it, carries it out and describes it."""
