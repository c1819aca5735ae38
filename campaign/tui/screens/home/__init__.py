"""Home: the chart, orders, and what needs the player."""
