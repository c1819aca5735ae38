"""A ship's page: her picture, her state, her hull over time and her story."""
