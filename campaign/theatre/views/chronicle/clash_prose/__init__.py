"""An action in a paragraph. It is told from the ledgers, so that a correction carries through."""
