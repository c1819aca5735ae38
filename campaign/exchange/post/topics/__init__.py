"""What a line of a reply can be about. Each topic writes its own lines of the form, and reads and acts on them."""
