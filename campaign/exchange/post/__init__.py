"""A campaign by post: the dispatch that goes out to a player, and the reply that comes back."""
