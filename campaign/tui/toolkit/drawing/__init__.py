"""Drawing shapes at twice the cells' resolution."""
