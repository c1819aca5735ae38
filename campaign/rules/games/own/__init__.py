"""Whatever rules a club plays. Its cards are as its own sheet has them, and its battles are fought elsewhere."""
