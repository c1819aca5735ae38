"""Pictures as plain shapes, which a terminal or a document can draw."""
