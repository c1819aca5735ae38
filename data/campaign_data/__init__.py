"""The built-in ships, scenarios, campaigns and rule texts."""
