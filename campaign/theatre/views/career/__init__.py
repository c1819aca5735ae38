"""A ship's service record: her episodes, gathered from what one view may see, and the words for them."""
