"""Events with a choice: their conditions and effects, dealing them, and answering them."""
