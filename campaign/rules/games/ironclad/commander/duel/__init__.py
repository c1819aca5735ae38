"""Working a duel out: every move and reply for some turns, with the exact odds of every salvo."""
