"""A ship seen from abeam, with her hits marked where they landed."""
