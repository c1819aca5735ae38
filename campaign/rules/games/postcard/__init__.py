"""A Postcard from the Adriatic, by David Spender."""
