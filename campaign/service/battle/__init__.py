"""Fighting battles, and playing them out for their odds."""
