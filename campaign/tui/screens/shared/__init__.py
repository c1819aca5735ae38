"""What several screens use. It knows none of them."""
