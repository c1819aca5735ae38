"""What funds can buy. Each kind checks, acts and describes itself."""
