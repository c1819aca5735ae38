"""What a choice can do. Each kind checks, acts, describes itself and tells the computer its worth."""
