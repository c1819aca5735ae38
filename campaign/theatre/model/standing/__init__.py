"""How a side or a ship stands, worked out from a world or a view."""
